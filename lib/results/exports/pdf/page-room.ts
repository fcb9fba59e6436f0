import { sum } from "../../../platform/lists.js";
import { columnsOf } from "../../../text/columns.js";
import {
  type Block,
  CELL_PADDING,
  leadsOn,
  PAGE,
  SIZES,
  type Span,
  type TableBlock,
  textOf,
} from "../handout/handout.js";

/** Generous sizes of a Latin letter and of a line, in ems. */
const EMS = { letter: 0.52, line: 1.56 };
/** In points. A block or a row up to this height is kept on one page, and a taller one runs on. */
const TALLEST_WHOLE = { block: 70, row: 220 };
const [SPACING, HEADING] = [10, 30];

const heightOf = (spans: readonly Span[], size: number, width: number) =>
  sum(
    textOf(spans)
      .split("\n")
      .map((line) => Math.ceil((columnsOf(line) * EMS.letter * size) / width) || 1),
  ) *
  EMS.line *
  size;

const rowHeight = (cells: readonly Span[][], { widths }: TableBlock) =>
  SPACING + Math.max(...cells.map((spans, at) => heightOf(spans, SIZES.table, (widths[at] ?? 0) - 2 * CELL_PADDING)));

export const hasWholeRows = (table: TableBlock) =>
  table.rows.every(({ cells }) => rowHeight(cells, table) <= TALLEST_WHOLE.row);

export const isWhole = (spans: readonly Span[]) => heightOf(spans, SIZES.body, PAGE.textWidth) <= TALLEST_WHOLE.block;

/** About how much of a page it takes to begin a block. */
function openingHeight(block: Block): number {
  if (block.kind === "heading") return HEADING;
  if (block.kind === "picture") return block.picture.height + HEADING;
  if (block.kind !== "table")
    return SPACING + Math.min(TALLEST_WHOLE.block, heightOf(block.spans, SIZES.body, PAGE.textWidth));
  const first = Math.min(TALLEST_WHOLE.row, rowHeight(block.rows[0]?.cells ?? block.head, block));
  return SPACING + rowHeight(block.head, block) + first;
}

/** The room that the block at `at` needs below its top, so that what it leads to begins on its page. Else 0. */
export function roomFor(blocks: readonly Block[], at: number): number {
  const length = blocks.slice(at).findIndex((block) => !leadsOn(block));
  return length > 0 ? Math.min(PAGE.height / 2, sum(blocks.slice(at, at + length + 1).map(openingHeight))) : 0;
}
