import { fieldsOf } from "../../../../lib/engines/cells/tables/row-fields.js";

/** A stretch of a document's text, in code units. */
export interface Stretch {
  start: number;
  end: number;
}

type Row = { name: string; value: Stretch }[];

export type TextBlock =
  { kind: "heading" | "paragraph" | "item" | "code"; words: Stretch } | { kind: "table"; rows: Row[] };

const FENCE = /^\s*(?:```|~~~)/;
const RULE = /^\s*([-=*_])(?:\s*\1){2,}\s*$/;
const OPENING = /^\s*(?:>\s?)*(?:(#{1,6})\s+|([-*+])\s+(?:\[[ xX]\]\s+)?)?/;
const NUMBERED = /^\d+[.)]\s/;

/** Every reader stores a table's row as `Name: value; Name: value`. */
function rowOf(line: string, start: number): Row | undefined {
  const fields = fieldsOf(line);
  if (fields.length < 2 || fields.slice(1).some(({ name }) => !name)) return undefined;
  let at = start;
  return fields.map(({ name, value }) => {
    const from = at + (name ? name.length + ": ".length : 0);
    at = from + value.length + "; ".length;
    return { name, value: { start: from, end: from + value.length } };
  });
}

/** A row leaves out its empty cells, so rows of one table share most of their names, and not always all. */
function continues([first = []]: Row[], row: Row): boolean {
  const shared = row.filter(({ name }) => first.some((field) => field.name === name)).length;
  return shared > Math.min(first.length, row.length) / 2 && new Set(row.map(({ name }) => name)).size === row.length;
}

/** A stored text as headings, paragraphs, list items and tables. Each keeps its offsets, by which a quote is marked. */
export function blocksOf(text: string): TextBlock[] {
  const blocks: TextBlock[] = [];
  let [isOpen, isCode] = [false, false];
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const [last, end] = [blocks.at(-1), index + line.length];
    const [opening = "", heading, bullet] = (!isCode && OPENING.exec(line)) || [];
    const words = { start: index + opening.length, end };
    const row = !isCode && !opening && rowOf(line, index);
    const isBreak = FENCE.test(line) || (!isCode && (RULE.test(line) || words.start === end));
    if (isBreak) isCode = isCode !== FENCE.test(line);
    else if (heading) blocks.push({ kind: "heading", words });
    else if (row && last?.kind === "table" && continues(last.rows, row)) last.rows.push(row);
    else if (row && !isOpen && new Set(row.map(({ name }) => name)).size === row.length)
      blocks.push({ kind: "table", rows: [row] });
    else if (bullet) blocks.push({ kind: "item", words });
    else if (isOpen && last && last.kind !== "table" && (isCode || !(opening.trim() || NUMBERED.test(line))))
      last.words.end = end;
    else blocks.push({ kind: isCode ? "code" : "paragraph", words });
    isOpen = !isBreak && !heading && blocks.at(-1)?.kind !== "table";
  }
  return blocks;
}
