import { sum } from "../../../platform/lists.js";
import { columnsOf } from "../../../text/columns.js";
import { CELL_PADDING, PAGE, type Row, SIZES, type Span, type TableBlock, textOf } from "./handout.js";

const MOST_COLUMNS = 6;
/** A generous width of a Latin letter, in points. */
const LETTER = 0.57 * SIZES.table;
/** In letters. A longer word is broken, and a longer cell asks for no more room. */
const LONGEST = { word: 14, cell: 90 };

const longest = (texts: readonly string[], limit: number) =>
  Math.min(
    limit,
    texts.reduce((most, text) => Math.max(most, columnsOf(text)), 3),
  );

/** Each column gets room for its longest word, and the rest goes to those that have the most to say. */
function widthsOf(lines: readonly Span[][][]): number[] {
  const columns = (lines[0] ?? []).map((_, at) => {
    const texts = lines.flatMap((cells) => textOf(cells[at] ?? []).split("\n"));
    const words = texts.flatMap((text) => text.split(/\s/));
    const least = longest(words, LONGEST.word) * LETTER + 2 * CELL_PADDING;
    return { least, wanted: longest(texts, LONGEST.cell) * LETTER + 2 * CELL_PADDING };
  });
  const spare = PAGE.textWidth - sum(columns.map(({ least }) => least));
  const lacking = sum(columns.map(({ least, wanted }) => wanted - least));
  const filled = Math.max(0, Math.min(1, spare / (lacking || 1)));
  const widths = columns.map(({ least, wanted }) => least + filled * (wanted - least));
  return widths.map((width) => (width * PAGE.textWidth) / sum(widths));
}

/** A table that is too wide for the page becomes several, each of which repeats the first column. */
export function layTable(head: Span[][], rows: Row[]): TableBlock[] {
  const parts = Math.max(1, Math.ceil((head.length - 1) / (MOST_COLUMNS - 1)));
  const size = Math.ceil((head.length - 1) / parts);
  return Array.from({ length: parts }, (_, part) => {
    const cut = (cells: Span[][]) => cells.filter((_, at) => at === 0 || Math.floor((at - 1) / size) === part);
    const own = rows.map((row) => ({ ...row, cells: cut(row.cells) }));
    const widths = widthsOf([cut(head), ...own.map(({ cells }) => cells)]);
    return { kind: "table", head: cut(head), rows: own, widths };
  });
}
