import { columnsOf } from "../../text/columns.js";

/** A page restyles these by name, as in its dark scheme. */
export const COLOURS = {
  ink: "#1b2330",
  soft: "#566173",
  line: "#d9dde4",
  paper: "#ffffff",
  figure: "#1f62ad",
  for: "#17703f",
  against: "#b3261e",
  other: "#965500",
} as const;
export type Tone = keyof typeof COLOURS;

/** In points from the top left corner. A text's `y` is its baseline. */
export type Shape = { tone: Tone } & (
  | { kind: "line"; x1: number; y1: number; x2: number; y2: number; width: number }
  | { kind: "circle"; x: number; y: number; radius: number; hollow: boolean }
  | { kind: "text"; x: number; y: number; text: string; size: number; anchor: "start" | "middle" | "end" }
);

/** A drawing that a page, a PDF and a Word file can each show. All its words are plain text. */
export interface Picture {
  /** The claims that it shows. It belongs after the first block that cites one of them. */
  labels: string[];
  caption: string;
  /** All that it shows, for a reader who cannot see it. */
  description: string;
  width: number;
  height: number;
  shapes: Shape[];
}

/** It fits between the margins of A4 and Letter. */
export const WIDTH = 440;
const TEXT_SIZE = 9.5;
/** The font is the viewer's, so this is a generous width of a Latin letter, in ems. */
const COLUMN_EMS = 0.56;

export const widthOf = (text: string) => columnsOf(text) * COLUMN_EMS * TEXT_SIZE;

/** The text on one line, cut short with an ellipsis if it is wider than `room`. */
export function fitted(text: string, room: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (widthOf(line) <= room) return line;
  let kept = "";
  for (const { segment } of new Intl.Segmenter().segment(line)) {
    if (widthOf(`${kept}${segment}…`) > room) break;
    kept += segment;
  }
  return `${kept.trimEnd()}…`;
}

type Point = readonly [x: number, y: number];

export const line = ([x1, y1]: Point, [x2, y2]: Point, tone: Tone, width = 0.75): Shape => ({
  kind: "line",
  ...{ x1, y1, x2, y2, tone, width },
});

export const dot = ([x, y]: Point, tone: Tone, hollow = false): Shape => ({
  kind: "circle",
  ...{ x, y, tone, hollow },
  radius: 3.5,
});

export const words = (
  [x, y]: Point,
  text: string,
  tone: Tone,
  anchor: "start" | "middle" | "end" = "start",
): Shape => ({
  kind: "text",
  ...{ x, y, text, tone, anchor },
  size: TEXT_SIZE,
});
