import Type from "typebox";
import { AskStep, Pieces } from "../ask.js";
import { Closed, Count, Day, described, Instant, Nullable, PlaceName, Text, Texts } from "../common/fields.js";
import { Conclusion } from "../conclusion.js";
import { ApiVersion, ErrorEvent, NoticeEvent, StreamEvent } from "./common.js";

export const AskBody = Closed({
  question: Text,
  threadId: Type.Optional(Text),
  system: Type.Optional(Type.String()),
  temperature: Type.Optional(Type.Number({ minimum: 0, maximum: 2 })),
});
export type AskBody = Type.Static<typeof AskBody>;

export const SourcesAskBody = Closed({
  ...AskBody.properties,
  sources: Type.Optional(
    described("As for a run. Without any, those that the thread last had, or else the server's own.", Texts),
  ),
});
export type SourcesAskBody = Type.Static<typeof SourcesAskBody>;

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

export const ApiTurn = Closed({
  askedAt: Instant,
  question: Text,
  resolvedQuestion: Text,
  answer: Text,
  answered: Type.Boolean(),
  lead: described("The conclusion, if it can be read first: words, and the numbers of citations.", Pieces),
  body: described("The rest of the answer, in the same form.", Pieces),
  citations: Type.Array(ApiCitation),
  surroundings: described(
    "The text around each quote that is from no library.",
    Type.Array(Closed({ citation: Count, content: Type.String(), charStart: Count, publishedAt: Nullable(Day) })),
  ),
});
export type ApiTurn = Type.Static<typeof ApiTurn>;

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
    turn: ApiTurn,
  }),
  ErrorEvent,
]);
export type AskEvent = Type.Static<typeof AskEvent>;
