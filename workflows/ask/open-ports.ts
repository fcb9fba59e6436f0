import { openRetrieval, type Retrieval } from "../../lib/engines/ask/open-retrieval.js";
import type { ChatModel } from "../../lib/models/chat/chat-model.js";
import { openChatModel } from "../../lib/models/chat/open-chat-model.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { type KeptRun, readKeptRun } from "../../lib/results/follow-up/kept-run.js";
import { usesChat } from "../../schemas/settings/engines.js";

/** Opened once, and shared by any number of questions, at once too. */
export interface AskPorts extends Pick<Retrieval, "source" | "models"> {
  /** Without it, the local engine answers. */
  chat?: ChatModel | undefined;
  /** Present when the source is what a finished run stores. */
  run?: KeptRun | undefined;
}

export function openChatToAsk(runtime: Runtime): Promise<ChatModel> {
  const { plan, summarise, judge, answer } = runtime.settings.ask;
  return openChatModel(runtime, [plan, summarise, judge, answer]);
}

/** The chat model comes first, so that a missing key is reported before any document is read. */
export async function openPorts(runtime: Runtime, runFolder?: string): Promise<AskPorts & Retrieval> {
  const run = runFolder === undefined ? undefined : await readKeptRun(runFolder);
  const chat = usesChat(runtime.settings.engine) ? await openChatToAsk(runtime) : undefined;
  return { chat, run, ...(await openRetrieval(runtime, run?.sources)) };
}
