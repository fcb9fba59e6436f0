import type { Static, TSchema } from "typebox";
import type { Settings } from "../../../schemas/settings.js";
import { type Deadline, withDeadline } from "../../platform/http/deadline.js";
import { ServiceFault } from "../../platform/http/service-fault.js";
import { withRetries } from "../../platform/http/service-retries.js";
import type { AdapterCall, ChatAdapter } from "./chat-adapter.js";
import { errorOfFault, invalidReply, overflow, refusal, timeout } from "./chat-errors.js";
import { CAP_GROWTH, type ChatMessage, type ChatModel, type ChatRequest, type Completion } from "./chat-model.js";
import { withoutGuides } from "./guides.js";
import type { ChatPrompts } from "./prompts.js";
import { readJson } from "./read-json.js";
import { thinkingFilter } from "./thinking.js";
import { promptTokens, startWithin } from "./tokens.js";

const CALLS_AT_ONCE = { hosted: 32, own: 2 };
/** A cap that the window lets grow by less than this share would only cut the reply again. */
const LEAST_GROWTH = 0.25;

/** All that is the same for every vendor: the window, the deadline, retries, reading and repair. */
export function guardedChat(adapter: ChatAdapter, settings: Settings, prompts: ChatPrompts): ChatModel {
  const { service } = adapter;
  const { retries } = settings.chat;
  const spareTokens = (request: ChatRequest, schema?: object) =>
    adapter.contextTokens - promptTokens(request, schema) - request.maxTokens;

  async function call<Result>(request: ChatRequest, work: (deadline: Deadline) => Promise<Result>): Promise<Result> {
    const { timeoutMs, signal } = request;
    try {
      return await withDeadline({ timeoutMs, signal, timedOut: () => timeout(service, timeoutMs) }, work);
    } catch (error) {
      throw error instanceof ServiceFault ? errorOfFault(error, service) : error;
    }
  }

  async function exchange(request: ChatRequest, rest: Pick<AdapterCall, "format" | "onText" | "signal">) {
    const { contextTokens } = adapter;
    const spare = spareTokens(request, rest.format?.schema);
    if (spare < 0) throw overflow(`with its reply it needs about ${contextTokens - spare} tokens, of ${contextTokens}`);
    const start = performance.now();
    const elapsedMs = () => Math.round(performance.now() - start);
    // Half of a surrogate pair is not valid JSON to most servers.
    const system = request.system.toWellFormed();
    const messages = request.messages.map(({ role, content }) => ({ role, content: content.toWellFormed() }));
    let firstTokenMs: number | undefined;
    const onText =
      rest.onText &&
      ((text: string) => {
        firstTokenMs ??= elapsedMs();
        rest.onText?.(text);
      });
    const completion = await adapter
      .complete({ ...request, system, messages, model: request.model ?? settings.model, ...rest, onText })
      .catch((error: unknown) => {
        if (error instanceof ServiceFault) request.onExchange?.({ failure: error.message, elapsedMs: elapsedMs() });
        throw error;
      });
    request.onExchange?.({
      ...completion,
      elapsedMs: elapsedMs(),
      ...(firstTokenMs !== undefined && { firstTokenMs }),
    });
    if (completion.stop === "refusal") throw refusal(completion.refusedAs ? `category: ${completion.refusedAs}` : "");
    if (completion.stop === "overflow")
      throw overflow(`the server's window was full after ${completion.usage.inputTokens} tokens of prompt`);
    return completion;
  }

  /** Shows the model as much of its faulty reply as the window has room for. */
  function repairOf(request: ChatRequest, schema: object, { text }: Completion, problem: string): ChatRequest {
    const demand = prompts.repair({ problem });
    const withReply = (content: string): ChatRequest => {
      // Some chat templates refuse two turns of the user in a row.
      const earlier: readonly ChatMessage[] = content
        ? [...request.messages, { role: "assistant", content }]
        : request.messages.slice(0, -1);
      const last = content ? demand : `${request.messages.at(-1)?.content ?? ""}\n\n${demand}`;
      return { ...request, messages: [...earlier, { role: "user", content: last }] };
    };
    const repair = withReply(startWithin(text, spareTokens(withReply("."), schema)).trim());
    // A prompt that fills the window leaves the demand no room but the reply's own.
    const maxTokens = request.maxTokens + Math.min(0, spareTokens(repair, schema));
    if (maxTokens < request.maxTokens / 2) throw invalidReply(problem);
    return { ...repair, maxTokens };
  }

  /** Thinking counts against the cap, so the same request would be cut again however short the answer. */
  function withLargerCap(request: ChatRequest, problem: string, schema?: object): ChatRequest {
    const added = Math.min((CAP_GROWTH - 1) * request.maxTokens, spareTokens(request, schema));
    if (added < LEAST_GROWTH * request.maxTokens) throw invalidReply(problem);
    return { ...request, maxTokens: request.maxTokens + added };
  }

  function streamed(request: ChatRequest, deadline: Deadline, onText: (text: string) => void) {
    let value = "";
    return withRetries({ retries, deadline, mayRetry: () => !value }, async () => {
      const filter = thinkingFilter((text) => {
        deadline.signal.throwIfAborted();
        value += text;
        onText(text);
      });
      const { model, usage, stop } = await exchange(request, { onText: filter.write, signal: deadline.signal });
      filter.end();
      return { value, model, usage, cutShort: stop === "token-cap" };
    });
  }

  return {
    get contextTokens() {
      return adapter.contextTokens;
    },
    hosted: adapter.hosted,
    callsAtOnce: adapter.hosted ? CALLS_AT_ONCE.hosted : CALLS_AT_ONCE.own,
    json: <Schema extends TSchema>(request: ChatRequest, schema: Schema) =>
      call(request, async (deadline) => {
        const shown = JSON.stringify(withoutGuides(schema));
        const inWords = prompts.schema({ system: request.system.toWellFormed(), schema: shown });
        const usage = { inputTokens: 0, outputTokens: 0 };
        for (let asked = request; ; ) {
          const completion = await withRetries({ retries, deadline }, () =>
            exchange(asked, { format: { schema, inWords }, signal: deadline.signal }),
          );
          usage.inputTokens += completion.usage.inputTokens;
          usage.outputTokens += completion.usage.outputTokens;
          const { stop, text, model } = completion;
          const read = stop === "off-schema" ? { problem: "it does not fit the schema" } : readJson(text, schema);
          if ("value" in read) return { value: read.value as Static<Schema>, model, usage };
          const problem = stop === "token-cap" ? `it was cut short at ${asked.maxTokens} tokens` : read.problem;
          if (asked !== request || request.repair === false) throw invalidReply(problem);
          asked =
            stop === "token-cap"
              ? withLargerCap(request, problem, schema)
              : repairOf(request, schema, completion, problem);
        }
      }),
    stream: (request, onText) =>
      call(request, async (deadline) => {
        const usage = { inputTokens: 0, outputTokens: 0 };
        for (let asked = request; ; ) {
          const reply = await streamed(asked, deadline, onText);
          usage.inputTokens += reply.usage.inputTokens;
          usage.outputTokens += reply.usage.outputTokens;
          if (reply.value) return { ...reply, usage };
          const problem = reply.cutShort ? `thinking took all ${asked.maxTokens} tokens` : "it is empty";
          if (!reply.cutShort || asked !== request || request.repair === false) throw invalidReply(problem);
          asked = withLargerCap(request, problem);
        }
      }),
  };
}
