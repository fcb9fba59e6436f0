import Anthropic from "@anthropic-ai/sdk";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { CHAT_ENGINES } from "../../../schemas/settings/engines.js";
import { requireKey, type Service, serviceOf } from "../../platform/http/service.js";
import { faultOfReply, ServiceFault } from "../../platform/http/service-fault.js";
import type { AdapterCall, OpenChatAdapter } from "./chat-adapter.js";
import type { Completion } from "./chat-model.js";
import { ClaudeClient } from "./claude-client.js";
import { withoutGuides } from "./guides.js";
import { withItemEnds, withoutItemEnds } from "./item-ends.js";
import { type Offer, offerSchema, refusedParameters } from "./refused-parameters.js";

const DEFAULT_MODEL: Anthropic.Model = "claude-sonnet-5-6";
const CONTEXT_TOKENS = 200_000;
const FORMAT_BLAMED_AS = ["output_config.format(?!.schema)", "output format", "structured outputs?"];
const STOPS: Partial<Record<Anthropic.StopReason, Completion["stop"]>> = {
  max_tokens: "token-cap",
  refusal: "refusal",
  model_context_window_exceeded: "overflow",
  schema_enforcement_failed: "off-schema",
};

type Reply = Pick<Anthropic.Message, "model" | "stop_reason" | "stop_details" | "usage"> &
  Pick<Completion, "text" | "thinking">;

function paramsOf(call: AdapterCall, model: string, offer: Offer): Anthropic.MessageCreateParamsNonStreaming {
  const { format, effort } = call;
  const output: Anthropic.OutputConfig = {};
  if (effort && offer("effort")) output.effort = effort;
  if (format && offer("structured output", FORMAT_BLAMED_AS) && offerSchema(format.schema, offer))
    output.format = { type: "json_schema", schema: transformJSONSchema(withItemEnds(withoutGuides(format.schema))) };
  const system = format && !output.format ? format.inWords : call.system;
  return {
    model,
    max_tokens: call.maxTokens,
    // Claude refuses a block with no text.
    messages: call.messages.filter(({ content }) => content.trim()),
    ...(system.trim() && { system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }] }),
    ...(Object.keys(output).length > 0 && { output_config: output }),
  };
}

function wholeReply(message: Anthropic.Message): Reply {
  const text = message.content.map((block) => (block.type === "text" ? block.text : "")).join("");
  const thinking = message.content.map((block) => (block.type === "thinking" ? block.thinking : "")).join("");
  return { ...message, text, thinking };
}

async function streamedReply(events: AsyncIterable<Anthropic.RawMessageStreamEvent>, onText: (text: string) => void) {
  let reply: Reply | undefined;
  for await (const event of events) {
    if (event.type === "message_start") reply = wholeReply(event.message);
    else if (reply && event.type === "message_delta") {
      reply.stop_reason = event.delta.stop_reason;
      reply.stop_details = event.delta.stop_details;
      Object.assign(reply.usage, Object.fromEntries(Object.entries(event.usage).filter(([, count]) => count !== null)));
    } else if (reply && event.type === "content_block_delta") {
      if (event.delta.type === "thinking_delta") reply.thinking += event.delta.thinking;
      if (event.delta.type !== "text_delta") continue;
      reply.text += event.delta.text;
      onText(event.delta.text);
    }
  }
  return reply;
}

function completionOf({ model, text, thinking, usage, stop_details }: Reply, stop: Anthropic.StopReason): Completion {
  const readTokens = usage.cache_read_input_tokens ?? 0;
  const writtenTokens = usage.cache_creation_input_tokens ?? 0;
  return {
    model,
    text,
    thinking,
    stop: STOPS[stop] ?? "end",
    ...(stop_details?.category && { refusedAs: stop_details.category }),
    usage: { inputTokens: usage.input_tokens + readTokens + writtenTokens, outputTokens: usage.output_tokens },
    cache: { readTokens, writtenTokens },
  };
}

async function send(service: Service, params: Anthropic.MessageCreateParamsNonStreaming, call: AdapterCall) {
  const client = new ClaudeClient(service, call.signal);
  let reply: Reply | undefined;
  try {
    if (call.onText)
      reply = await streamedReply(await client.messages.create({ ...params, stream: true }), call.onText);
    else {
      const message = await client.messages.create(params);
      if (!Array.isArray(message?.content) || !message.usage)
        throw new ServiceFault("rejected", service, "its reply is not in the format of the Messages API");
      reply = wholeReply(message);
      if (params.output_config?.format) reply.text = withoutItemEnds(reply.text);
    }
  } catch (error) {
    if (client.failure) throw client.failure;
    if (error instanceof Anthropic.APIError) throw faultOfReply(service, { body: error.error ?? error.message });
    if (!(error instanceof SyntaxError || error instanceof Anthropic.AnthropicError)) throw error;
  }
  if (reply?.stop_reason) return completionOf(reply, reply.stop_reason);
  throw client.failure ?? new ServiceFault("transient", service, "its reply broke off");
}

export const open: OpenChatAdapter = async ({ settings, env, emit }) => {
  const service = serviceOf(CHAT_ENGINES.claude.service, { env, offline: settings.offline });
  requireKey(service);
  const leniently = refusedParameters((message) => emit({ type: "notice", message }));
  return {
    service,
    hosted: true,
    contextTokens: settings.chat.context_tokens ?? CONTEXT_TOKENS,
    complete(call) {
      const model = call.model ?? DEFAULT_MODEL;
      return leniently(model, (offer) => send(service, paramsOf(call, model, offer), call));
    },
  };
};
