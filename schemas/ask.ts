import Type from "typebox";
import { Count, Day, described, Instant, Locator, Nullable, Sha256, Text, Version } from "./common/fields.js";
import { Conclusion } from "./conclusion.js";

export const AskStep = Type.Enum(["plan", "search", "summarise", "judge", "answer"]);
export type AskStep = Type.Static<typeof AskStep>;

export const Citation = Type.Object({
  number: Type.Integer({ minimum: 1, description: "The answer refers to it as [number]." }),
  document: Text,
  version: Type.Optional(Version),
  title: Nullable(Text),
  url: Nullable(Text),
  page: Nullable(Count),
  quote: Text,
  locator: Locator,
  document_id: Nullable(Text),
  chunk_id: described("Set only by a library.", Nullable(Text)),
  sha256: Sha256,
  source: Type.Optional(
    described(
      "Present in an answer from a run, whose sources go by their titles.",
      Type.Object({ publisher: Nullable(Text), published_at: Nullable(Day) }),
    ),
  ),
});
export type Citation = Type.Static<typeof Citation>;

export const AskResult = Type.Object({
  question: Text,
  resolved_question: described("The question as it reads without its thread.", Text),
  answer: described("The text, with marks such as [1].", Text),
  answered: described("Whether the documents held an answer.", Type.Boolean()),
  conclusion: Conclusion,
  citations: Type.Array(Citation),
  thread_id: described("Pass it as `--thread` to follow up.", Text),
  engine: Text,
  rounds: described("The rounds of searching.", Count),
  withheld: Type.With(Count, {
    description: "The model's statements that failed a check and were left out or replaced by the source's words.",
  }),
  fallbacks: described(
    "The steps that the local engine took over from a chat model.",
    Type.Array(Type.Object({ step: AskStep, reason: Text })),
  ),
  usage: described("The chat model's tokens.", Type.Object({ input_tokens: Count, output_tokens: Count })),
});
export type AskResult = Type.Static<typeof AskResult>;

export const THREAD_FORMAT = 1;

/** An answer's words, and among them the numbers of its citations. A "[2]" in a string is a document's own. */
export const Pieces = Type.Array(Type.Union([Type.String(), Count]));
export type Pieces = Type.Static<typeof Pieces>;

/** The text around a quote. */
export const Surroundings = Type.Object({
  citation: Count,
  text: Type.String(),
  char_start: Count,
  published_at: Nullable(Day),
});
export type Surroundings = Type.Static<typeof Surroundings>;

/** One question of a thread, as stored. */
export const Turn = Type.Object({
  format_version: Type.Literal(THREAD_FORMAT),
  thread_id: Text,
  asked_at: Instant,
  question: Text,
  resolved_question: Text,
  answer: Text,
  answered: Type.Boolean(),
  citations: Type.Array(Citation),
  layout: Type.Optional(
    Type.Object({ lead: described("The conclusion, if it can be read first.", Pieces), body: Pieces }),
  ),
  surroundings: Type.Optional(described("Of the quotes that are from no library.", Type.Array(Surroundings))),
});
export type Turn = Type.Static<typeof Turn>;

/** What a server was last asked in a thread, and of which sources or run. */
export const Asking = Type.Object({
  format_version: Type.Literal(THREAD_FORMAT),
  thread_id: Text,
  asked_at: Instant,
  question: Text,
  ground: Type.Union([Type.Object({ sources: Type.Array(Text) }), Type.Object({ run: Text })]),
});
export type Asking = Type.Static<typeof Asking>;
export type Ground = Asking["ground"];
