import { CHAT_ENGINE_NAMES, type ChatEngineName, usesChat } from "../../../schemas/settings/engines.js";
import { commonModelOf } from "../../../schemas/settings/role-engines.js";
import { ResearchError } from "../../platform/errors.js";
import type { ChatRuntime, OpenChatAdapter } from "./chat-adapter.js";
import type { ChatModel } from "./chat-model.js";
import { guardedChat } from "./guarded-chat.js";
import { loadChatPrompts } from "./prompts.js";

/** The runtime as one engine's adapter sees it, with no model or limit that was meant for another. */
export function onEngine(runtime: ChatRuntime, engine: ChatEngineName): ChatRuntime {
  const { settings } = runtime;
  const chat = { ...settings.chat, ...settings.chat[engine] };
  return { ...runtime, settings: { ...settings, engine, chat, model: commonModelOf(settings, engine) } };
}

/** Loaded late, so that a run pays only for the SDK of its own engine. */
export const openChatAdapter: OpenChatAdapter = async (runtime, models) => {
  const { engine } = runtime.settings;
  if (!usesChat(engine))
    throw new ResearchError("usage", `The ${engine} engine has no chat model.`, {
      hint: `Pass ${CHAT_ENGINE_NAMES.map((name) => `--engine ${name}`).join(" or ")}.`,
    });
  const { open }: { open: OpenChatAdapter } = await import(/* @vite-ignore */ `./${engine}-api.js`);
  return open(onEngine(runtime, engine), models);
};

/**
 * The chat model that `settings.engine` names. Its address and key are checked here, and a server of the user's own is
 * asked for its window. `steps` are the caller's settings, each of which may name another model.
 */
export async function openChatModel(
  runtime: ChatRuntime,
  steps: readonly { model?: string | undefined }[] = [{}],
): Promise<ChatModel> {
  const { settings } = runtime;
  const models = steps.map(({ model }) => model ?? settings.model);
  const adapter = await openChatAdapter(runtime, models);
  return guardedChat(adapter, settings, await loadChatPrompts(settings.templates));
}
