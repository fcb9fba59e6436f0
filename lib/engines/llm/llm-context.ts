import type { Static, TSchema } from "typebox";
import type { Role } from "../../../schemas/settings/roles.js";
import type { Prompt } from "../../models/chat/prompts.js";
import type { FailureDetector } from "../../runs/failure-detector.js";
import type { SourceLookup } from "../passages/surroundings.js";
import type { Engine } from "../roles/engine.js";
import type { SentenceCheck } from "../written/check-sentence.js";

/** What the LLM engine's steps are handed. Code around these calls must be deterministic, since a resumed run repeats it. */
export interface LlmContext {
  /** Renders `templates/prompts/research/NAME.hbs`. */
  prompt(name: string, view: object): Prompt;
  /** Whether a chat model has the role. Only then may `ask`, `roomTokens` or `replyTokens` be given that role. */
  usesChat(role: Role): boolean;
  /** The tokens that a prompt and its schema may take in a role. */
  roomTokens(role: Role): number;
  /** The cap on a reply, thinking included. */
  replyTokens(role: Role): number;
  /** One call, journaled and paid for. It throws a ModelFailure, whose code says why, when there is no valid reply. */
  ask<Schema extends TSchema>(role: Role, prompt: Prompt, schema: Schema): Promise<Static<Schema>>;
  /** The one way to fall back: if `work` throws a ModelFailure, that is recorded and counted, and `fallback` stands in. */
  orLocal<Result>(what: string, work: () => Promise<Result>, fallback: () => Promise<Result>): Promise<Result>;
  /** The local engine, journaled. */
  local: Engine;
  /** The local entailer's check of a written sentence, journaled. */
  checkSentence: SentenceCheck;
  lookup: SourceLookup;
  detector: Pick<FailureDetector, "record" | "recordWords">;
  /** For `judgedBy`. */
  modelOf(role: Role): string;
  run: {
    asOf: string;
    /** See `isQuickRun`. */
    isQuick: boolean;
    constraints: readonly string[];
    /** Language codes. That of the sources is a guess for the web. */
    reportLanguage: string;
    sourceLanguage: string;
  };
}

/** A call that gave nothing to use: a `chat-*` code, `service-down`, or `budget-spent`. A step may throw one too. */
export class ModelFailure extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** The reply reached its cap, so one about fewer items may fit. */
    readonly cutShort = false,
  ) {
    super(message);
  }
}
