import { posix } from "node:path";
import type { SourceRow } from "../../../../schemas/evidence.js";
import { printable, shortened } from "../../../platform/printable.js";
import { oneLine } from "../../../text/terms.js";
import { outletOf } from "../../reports/quote-view.js";

const EXTENSION =
  /\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|txt|md|markdown|[ct]sv|jsonl?|html?|xml|eml|msg|mbox|zip)$/i;
/** A scanner's or a store's name for a file, which tells a reader nothing. */
const SERIAL = /[0-9a-f]{16}|^[0-9a-f]{8}-[0-9a-f]{4}-|^(?:scan|img|image|doc|document|file)?[\d\W_]+$/i;
const OPENING_CHARACTERS = 60;

const stemOf = (location: string) => posix.parse(location.replace(/(?::[^:/]+)?:\d+$/, "")).name;

/** "Audit letter 2024" for `finance/audit-letter_2024.pdf`. A date keeps its hyphens. */
export const nameOfFile = (location: string) =>
  oneLine(stemOf(location).replace(/_|(?<!\d)-|-(?!\d)/g, " ")).replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

/** Words that code put together, such as a message's name, with the names of files in them made readable. */
export const withoutFileNames = (text: string) =>
  text.replace(/[^\s,()“”「」（）、，]+/g, (word) => (EXTENSION.test(word) ? nameOfFile(word) : word));

/** What a reader is told that a source is called. `textOf` gives the text of one that is stored. */
export function sourceNames(textOf: (source: SourceRow) => string) {
  function title(source: SourceRow): string {
    const { title, location, url, path } = source;
    if (title && title !== stemOf(location) && !EXTENSION.test(title)) return oneLine(printable(title));
    const file = title && EXTENSION.test(title) ? title : location;
    const isNamed =
      (title || !(url || /:\d+$/.test(location))) && !SERIAL.test(stemOf(file).replace(/\P{ASCII}/gu, "x"));
    if (isNamed || !path) return nameOfFile(printable(file));
    const [opening = ""] = textOf(source).trim().split("\n", 1);
    return shortened(oneLine(printable(opening)), OPENING_CHARACTERS).replace(/(?<=\S) \S{0,15}…$/, "…");
  }
  return {
    title,
    /** As `outletOf`, which falls back on the title. */
    outlet: (source: SourceRow) => oneLine(printable(outletOf({ ...source, title: title(source) }))),
  };
}

export type SourceNames = ReturnType<typeof sourceNames>;
