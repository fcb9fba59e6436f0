import type { Picture } from "../../pictures/picture.js";

/** Plain text of one look. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  /** Set small and grey, as a citation is. */
  aside?: boolean;
  url?: string;
  /** The `anchor` of the reference or row that it leads to. */
  target?: string;
}

export interface Row {
  cells: Span[][];
  anchor?: string;
}

export interface TableBlock {
  kind: "table";
  head: Span[][];
  rows: Row[];
  /** Of each column, in points. Together they are the width of the text. */
  widths: number[];
}

export type Block =
  | { kind: "heading"; level: 1 | 2; spans: Span[] }
  | { kind: "paragraph"; look: "body" | "subtitle" | "notice"; spans: Span[] }
  | { kind: "item"; depth: number; spans: Span[]; hasItems?: boolean }
  | { kind: "reference"; label: string; anchor: string; spans: Span[] }
  | { kind: "picture"; picture: Picture }
  | TableBlock;

/** A report for a reader who has nothing else. Word and PDF each lay it out, and add no words of their own. */
export interface Handout {
  title: string;
  language: string;
  /** Whose forms of Chinese characters it is set in. */
  eastAsian: "ja" | "zh";
  madeAt: Date;
  blocks: Block[];
}

/** A4, in points. */
export const PAGE = { width: 595.3, height: 841.9, margin: 65, textWidth: 465.3 };
export const SIZES = { title: 20, heading: [14, 11.5], body: 10.5, table: 9, aside: 8.5 } as const;
export const CELL_PADDING = 5;
export const TINTS = { head: "#eef1f5", notice: "#fdf6e7" };

export const textOf = (spans: readonly Span[]) => spans.map(({ text }) => text).join("");

/** A heading, or a line that only introduces what follows, must not end a page. */
export const leadsOn = (block: Block) =>
  block.kind === "heading" ||
  (block.kind === "item" && !!block.hasItems) ||
  (block.kind === "paragraph" && (block.spans.every(({ bold }) => bold) || /[:：]$/.test(textOf(block.spans))));
