import Type from "typebox";
import { Closed, Count, Day, described, Locator, Nullable, Text } from "../common/fields.js";
import { STANCES } from "../common/vocabulary.js";

const { Optional, Literal } = Type;

const Span = Closed({
  text: Type.String({ description: "Plain text, never markup." }),
  style: Optional(Type.Enum(["strong", "em", "code"])),
  url: Optional(Text),
  claim: Optional(described("The label of the claim that it cites.", Text)),
  quotes: Optional(Type.Array(Count, { description: "The places in `quotes` of those that it stands for." })),
});
export type Span = Type.Static<typeof Span>;
const Spans = Type.Array(Span);

const Cell = Closed({
  spans: Spans,
  order: Optional(Type.Number({ description: "What it is sorted by, in a column of amounts or dates." })),
});
export type ReportCell = Type.Static<typeof Cell>;

const TABLE_FORMATS = ["csv", "xlsx"] as const;
export const TableQuery = Closed({ format: Type.Enum(TABLE_FORMATS) });
export type TableFormat = (typeof TABLE_FORMATS)[number];

const Table = Closed({
  kind: Literal("table"),
  number: described("From 1, through the whole report.", Count),
  formats: Type.Array(Type.Enum(TABLE_FORMATS)),
  head: Type.Array(Type.String()),
  rows: Type.Array(Type.Array(Cell)),
});
export type ReportTable = Type.Static<typeof Table>;

const [at, tone] = [Type.Number(), Text];
const Shape = Type.Union([
  Closed({ kind: Literal("line"), tone, x1: at, y1: at, x2: at, y2: at, width: at }),
  Closed({ kind: Literal("circle"), tone, x: at, y: at, radius: at, hollow: Type.Boolean() }),
  Closed({
    kind: Literal("text"),
    ...{ tone, x: at, y: at, text: Type.String(), size: at, anchor: Type.Enum(["start", "middle", "end"]) },
  }),
]);

const Picture = Closed({
  kind: Literal("picture"),
  ...{ caption: Type.String(), description: Type.String(), width: at, height: at, shapes: Type.Array(Shape) },
});
export type ReportPicture = Type.Static<typeof Picture>;

const Block = Type.Union([
  Closed({ kind: Type.Enum(["heading", "paragraph", "notice"]), spans: Spans }),
  Closed({ kind: Literal("item"), depth: Count, spans: Spans }),
  Table,
  Picture,
]);
export type ReportBlock = Type.Static<typeof Block>;

/** `cells` is a table run's table, and `table` is a fact check's list of statuses. */
export const SECTION_KINDS = ["cells", "table", "method", "claims", "sources"] as const;

const Section = Closed({
  title: Type.String(),
  kind: Optional(Type.Enum(SECTION_KINDS)),
  blocks: Type.Array(Block),
});
export type ReportSection = Type.Static<typeof Section>;

const Quote = Closed({
  sourceId: Text,
  quote: Type.String({ description: "Empty where a source is named and not quoted." }),
  locator: Locator,
  evidenceId: Optional(Text),
  stance: Optional(Type.Enum(STANCES)),
  counted: Optional(Type.Boolean()),
});
export type ReportQuote = Type.Static<typeof Quote>;

export const Report = Closed({
  language: Nullable(Text),
  lead: Type.Array(Block),
  sections: Type.Array(Section),
  claims: Type.Array(
    Closed({ label: Text, statement: Text, quotes: described("Places in `quotes`, best first.", Type.Array(Count)) }),
  ),
  quotes: Type.Array(Quote),
  sources: Type.Array(
    Closed({
      sourceId: Text,
      title: Type.String(),
      publisher: Nullable(Text),
      publishedAt: Nullable(Day),
      url: Nullable(Text),
      artifact: described("The name of its stored text among the run's files.", Nullable(Text)),
    }),
  ),
});
export type Report = Type.Static<typeof Report>;
