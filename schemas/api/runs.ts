import Type from "typebox";
import { CheckedClaim } from "../claims.js";
import { EXPORT_FORMATS } from "../common/export-formats.js";
import { Closed, Count, Instant, Nullable, Text, Texts } from "../common/fields.js";
import { DEPTHS, LENGTHS, PHASES, RISKS } from "../common/vocabulary.js";
import { Comparison } from "../comparison.js";
import { Conclusion } from "../conclusion.js";
import { DocumentText } from "../document-text.js";
import { SERVED_WORKFLOWS } from "../jobs.js";
import { ResearchPlan } from "../plan.js";
import { Table } from "../table.js";
import { ErrorEvent, Failure, NoticeEvent, PAGE_QUERY, PAGE_REPLY, StreamEvent } from "./common.js";

const { Optional } = Type;

export const RunBody = Closed({
  workflow: Optional(Type.Enum(SERVED_WORKFLOWS, { default: "research" })),
  taskId: Optional(Type.With(Text, { description: "The same id again resumes the run, or returns it." })),
  goal: Optional(Text),
  focus: Optional(Type.String()),
  follow: Optional(Type.With(Text, { description: "The id of a finished run, whose question this one follows up." })),
  plan: Optional(
    Type.With(ResearchPlan, { description: "From planRun, as it is or edited. The run does not plan again." }),
  ),
  claims: Optional(Type.With(Texts, { description: "For verify." })),
  document: Optional(
    Type.With(DocumentText, { description: "For verify, in place of claims. readText makes one of a file." }),
  ),
  question: Optional(Type.With(Text, { description: "For ask." })),
  questions: Optional(Type.With(Texts, { description: "For table: the columns. {} stands for the row's name." })),
  each: Optional(
    Type.Union([Type.Literal("document"), Texts], {
      description: 'For table: "document", or the names of the rows.',
    }),
  ),
  match: Optional(Type.With(Text, { description: "For a table of documents: keeps those that bear on this topic." })),
  sources: Optional(
    Type.With(Texts, {
      description:
        "library:NAME, a search service's name, a public URL, or configured:N for the server's Nth own. Never a path.",
    }),
  ),
  depth: Optional(Type.Enum(DEPTHS)),
  length: Optional(Type.Enum(LENGTHS)),
  risk: Optional(Type.Enum(RISKS)),
  lang: Optional(Text),
  since: Optional(Text),
  until: Optional(Text),
});
export type RunBody = Type.Static<typeof RunBody>;

const {
  workflow: _workflow,
  claims: _claims,
  document: _document,
  question: _question,
  questions: _questions,
  each: _each,
  match: _match,
  ...ofResearch
} = RunBody.properties;
export const PlanBody = Closed({ ...ofResearch, goal: Text });
export type PlanBody = Type.Static<typeof PlanBody>;

export const ApiRun = Closed({
  runId: Type.With(Text, { description: "The task id." }),
  name: Nullable(Type.With(Text, { description: "From renameRun. It is no part of the run's files." })),
  workflow: Type.Enum(SERVED_WORKFLOWS),
  status: Type.Enum(["queued", "running", "finished", "paused", "cancelled", "failed"]),
  goal: Nullable(Type.String()),
  focus: Nullable(Type.String()),
  createdAt: Instant,
  phase: Nullable(Type.Enum(PHASES)),
  outcome: Nullable(Text),
  answer: Nullable(Type.String()),
  conclusion: Nullable(Conclusion),
  counts: Nullable(Type.Record(Type.String(), Count, { description: "Claims by status." })),
  claims: Optional(Type.Array(CheckedClaim, { description: "Of a finished verify run: the result of each claim." })),
  error: Nullable(Failure),
});
export type ApiRun = Type.Static<typeof ApiRun>;

export const RunDetail = Closed({
  ...ApiRun.properties,
  artifacts: Texts,
  table: Optional(Type.With(Table, { description: "Of a finished table run." })),
});
export type RunDetail = Type.Static<typeof RunDetail>;

export const RenameRunBody = Closed({
  name: Nullable(Type.String({ maxLength: 200, description: "Empty or null takes the name away." })),
});
export const DeletedRun = Closed({ runId: Text, deleted: Type.Literal(true) });

export const IdempotencyKey = Type.String({
  minLength: 1,
  maxLength: 255,
  description: "The same key with the same body gives the same run, as it stands. With another body it is another run.",
});

export const RunQuery = Closed({ status: Optional(ApiRun.properties.status), ...PAGE_QUERY });
export const RunList = Closed({ runs: Type.Array(ApiRun), ...PAGE_REPLY });
export type RunList = Type.Static<typeof RunList>;

export const EventsQuery = Closed({
  after: Optional(Type.With(Count, { description: "The id of the last event seen. Last-Event-ID overrides it." })),
});

export const ExportQuery = Closed({ format: Type.Enum(EXPORT_FORMATS) });

export const DiffQuery = Closed({ earlier: Type.With(Text, { description: "The id of a finished run." }) });
export const DiffReply = Closed({
  markdown: Type.String(),
  comparison: Comparison,
  counts: Closed({ added: Count, removed: Count, changed: Count, leaning: Count, unchanged: Count }),
});
export type DiffReply = Type.Static<typeof DiffReply>;

const phase = Type.Enum(PHASES);

/** A stream ends with `ended` or `error`. A `started` after the first means that the run goes over its phases again. */
export const RunEvent = Type.Union([
  NoticeEvent,
  StreamEvent("prepared", { step: Text, summary: Text, durationMs: Count }),
  StreamEvent("started", { resumed: Type.Boolean() }),
  StreamEvent("phaseStarted", { phase, name: Text }),
  StreamEvent("progress", { phase, task: Text, done: Count, total: Count }),
  StreamEvent("checkpoint", { phase, name: Text, summary: Text, durationMs: Count }),
  StreamEvent("provisional", {
    answer: Type.String({ description: "On the evidence so far. The run may end with another." }),
  }),
  StreamEvent("ended", { run: RunDetail }),
  ErrorEvent,
]);
export type RunEvent = Type.Static<typeof RunEvent>;
