import Type from "typebox";
import { AskStep } from "../ask.js";
import { Closed, Count, Day, Nullable, PlaceName, Text } from "../common/fields.js";
import { Conclusion } from "../conclusion.js";
import { ApiVersion, ErrorEvent, NoticeEvent, StreamEvent } from "./common.js";

export const AskBody = Closed({
  question: Text,
  threadId: Type.Optional(Text),
  system: Type.Optional(Type.String()),
  temperature: Type.Optional(Type.Number({ minimum: 0, maximum: 2 })),
});
export type AskBody = Type.Static<typeof AskBody>;

export const ApiCitation = Closed({
  number: Type.Integer({ minimum: 1, description: "The answer refers to it as [number]." }),
  document: Text,
  version: Type.Optional(ApiVersion),
  title: Nullable(Text),
  url: Nullable(Text),
  publisher: Type.Optional(Type.With(Nullable(Text), { description: "In an answer from a run, as is publishedAt." })),
  publishedAt: Type.Optional(Nullable(Day)),
  page: Nullable(Count),
  place: Nullable(PlaceName),
  heading: Nullable(Text),
  quote: Text,
  charStart: Type.With(Count, { description: "In code points of the document's text." }),
  charEnd: Count,
  documentId: Nullable(Text),
  chunkId: Nullable(Text),
});
export type ApiCitation = Type.Static<typeof ApiCitation>;

/** A stream ends with `done` or `error`. */
export const AskEvent = Type.Union([
  NoticeEvent,
  StreamEvent("stepStarted", { step: AskStep, round: Count }),
  StreamEvent("stepFinished", { step: AskStep, round: Count, summary: Text, durationMs: Count }),
  StreamEvent("citation", { citation: ApiCitation }),
  StreamEvent("token", { text: Text }),
  StreamEvent("done", {
    answer: Text,
    answered: Type.Boolean(),
    conclusion: Conclusion,
    citations: Type.Array(ApiCitation),
    resolvedQuestion: Text,
    threadId: Text,
  }),
  ErrorEvent,
]);
export type AskEvent = Type.Static<typeof AskEvent>;
