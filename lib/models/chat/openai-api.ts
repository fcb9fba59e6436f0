import type { ChatSettings } from "../../../schemas/settings/chat.js";
import { isHosted, openAiService, postOpenAi } from "../../platform/http/openai-service.js";
import { ServiceFault } from "../../platform/http/service-fault.js";
import { unique } from "../../platform/lists.js";
import type { AdapterCall, OpenChatAdapter } from "./chat-adapter.js";
import { withGuides, withoutGuides } from "./guides.js";
import { modelWindows, wasCut } from "./model-windows.js";
import { responseFormat } from "./openai-format.js";
import { readCompletion, withheldCompletion } from "./openai-reply.js";
import { type Offer, refusedParameters } from "./refused-parameters.js";
import { promptTokens } from "./tokens.js";

const CONTEXT_TOKENS = { hosted: 128_000, other: 8192 };
/** Ollama rejects an effort without naming the field. */
const BLAMED_AS: Record<string, string[]> = {
  reasoning_effort: ["reasoning.effort", "support thinking", "think value"],
};

/** OpenAI's newer models take only max_completion_tokens, which some local servers ignore in silence. */
function capName(hosted: boolean, offer: Offer): string {
  const names = ["max_tokens", "max_completion_tokens"] as const;
  const [first, second] = hosted ? [names[1], names[0]] : names;
  return offer(first) ? first : second;
}

function bodyOf(call: AdapterCall, chat: ChatSettings, hosted: boolean, offer: Offer): object {
  const { format, onText } = call;
  const optional = {
    ...chat.sampling,
    temperature: call.temperature ?? chat.sampling.temperature,
    reasoning_effort: call.effort,
    // Ollama ignores this on its OpenAI-compatible API, where OLLAMA_CONTEXT_LENGTH sets the window.
    options: chat.context_tokens && !hosted ? { num_ctx: chat.context_tokens } : undefined,
    stream_options: onText && { include_usage: true },
    stream: onText && true,
  };
  // A local server holds the reply to the schema without showing it to the model, or ignores it.
  const system = format?.inWords ?? call.system;
  return {
    model: call.model,
    messages: [...(system ? [{ role: "system", content: system }] : []), ...call.messages],
    [capName(hosted, offer)]: call.maxTokens,
    response_format: format && responseFormat((hosted ? withoutGuides : withGuides)(format.schema), offer),
    ...Object.fromEntries(
      Object.entries(optional).filter(([name, value]) => value !== undefined && offer(name, BLAMED_AS[name])),
    ),
  };
}

/** The window is the smallest that the server gives any of the models. */
export const open: OpenChatAdapter = async ({ settings, env, emit, signal }, models) => {
  const service = openAiService({ env, offline: settings.offline });
  const hosted = isHosted(service);
  const notify = (message: string) => emit({ type: "notice", message });
  const leniently = refusedParameters(notify);
  const setTokens = settings.chat.context_tokens;
  const windowOf = modelWindows(service, setTokens, notify);
  const windows = new Set(setTokens ? [setTokens] : []);
  const learn = async (model: string | undefined, until: AbortSignal | undefined) => {
    const tokens = hosted ? undefined : await windowOf(model, until);
    if (tokens) windows.add(tokens);
    return tokens;
  };
  const longestRead = new Map<string | undefined, number>();
  for (const model of unique(models)) await learn(model, signal);
  return {
    service,
    hosted,
    get contextTokens() {
      return windows.size > 0 ? Math.min(...windows) : CONTEXT_TOKENS[hosted ? "hosted" : "other"];
    },
    async complete(call) {
      // A server that was down at first has yet to be asked.
      const windowTokens = await learn(call.model, call.signal);
      if (windowTokens && promptTokens(call, call.format?.schema) + call.maxTokens > windowTokens)
        throw new ServiceFault("too-large", service, `the server's window is ${windowTokens} tokens`);
      const completion = await leniently(call.model ?? service.baseUrl.host, (offer) =>
        postOpenAi(service, "chat/completions", bodyOf(call, settings.chat, hosted, offer), call.signal).then(
          (reply) => readCompletion(reply, service, call),
          (error: unknown) => withheldCompletion(error, call),
        ),
      );
      const counted = completion.usage.inputTokens;
      longestRead.set(call.model, Math.max(counted, longestRead.get(call.model) ?? 0));
      const isCut = !hosted && wasCut(call, counted, windowTokens, longestRead.get(call.model));
      return isCut ? { ...completion, stop: "overflow" } : completion;
    },
  };
};
