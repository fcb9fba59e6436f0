import type { Static, TSchema } from "typebox";

export interface ChatMessage {
  role: "user" | "assistant";
  content: string;
}

export type Effort = "low" | "medium" | "high";

export interface ChatRequest {
  system: string;
  messages: readonly ChatMessage[];
  maxTokens: number;
  /** For the whole call, its retries included. */
  timeoutMs: number;
  /** In place of the model that the settings name. */
  model?: string | undefined;
  /** These two are sent only where the server takes them. */
  effort?: Effort | undefined;
  temperature?: number | undefined;
  signal?: AbortSignal | undefined;
  /** False when there is no budget for asking again. */
  repair?: boolean | undefined;
  /** Told of each try, retries and the repair included, so that a call which fails still shows what it cost. */
  onExchange?: ((exchange: ChatExchange) => void) | undefined;
}

/** A reply that was cut short is given up to this many times its cap. */
export const CAP_GROWTH = 2;

export interface ChatUsage {
  inputTokens: number;
  outputTokens: number;
}

/** One reply as the server gave it. The cache's tokens are part of `usage.inputTokens`. */
export interface Completion {
  model: string;
  text: string;
  thinking: string;
  stop: "end" | "token-cap" | "overflow" | "refusal" | "off-schema";
  /** The vendor's category for a refusal, if it names one. */
  refusedAs?: string;
  usage: ChatUsage;
  cache: { readTokens: number; writtenTokens: number };
}

/** One try and its outcome, as plain JSON. */
export type ChatExchange = { elapsedMs: number; firstTokenMs?: number | undefined } & (
  | Completion
  | { failure: string }
);

export interface ChatReply<Value> {
  value: Value;
  /** The model that answered. */
  model: string;
  usage: ChatUsage;
}

/** Every failure is a ResearchError whose code begins with `chat-`, or `service-down`, or the signal's reason. */
export interface ChatModel {
  /** The tokens that a prompt and its reply may take together. */
  readonly contextTokens: number;
  /** A vendor's service, as against a server of the user's own. */
  readonly hosted: boolean;
  /** How many calls the server is likely to work on side by side. */
  readonly callsAtOnce: number;
  /**
   * A value that is valid for the schema, whose root is an object. An invalid reply is sent back once for repair, and
   * one that the cap cut short is asked for once more with a larger cap.
   */
  json<Schema extends TSchema>(request: ChatRequest, schema: Schema): Promise<ChatReply<Static<Schema>>>;
  /** Gives the text as it comes, without any thinking. `cutShort` says that the token cap ended it. */
  stream(request: ChatRequest, onText: (text: string) => void): Promise<ChatReply<string> & { cutShort: boolean }>;
}
