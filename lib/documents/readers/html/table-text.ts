import { oneLine } from "../../../text/terms.js";
import type { Cell, Cells } from "../tables/grid.js";
import { headerDepth, SAMPLE_ROWS } from "../tables/header.js";
import { bareLine, lineWriter } from "../tables/table-lines.js";
import { childElements, type Element, hasDescendant, textLength } from "./nodes.js";

const MAX_COLUMNS = 1000;
const LAYOUT_CELL_LENGTH = 1000;

function rowsOf(parent: Element): Element[] {
  return childElements(parent).flatMap((child) => {
    if (child.name === "tr") return [child];
    return ["thead", "tbody", "tfoot", "form"].includes(child.name) ? rowsOf(child) : [];
  });
}

const cellsOf = (row: Element) => childElements(row, "td", "th");

/** A table that places a page's parts, or is too broken to have rows, is read as running text. */
export function isLayoutTable(table: Element): boolean {
  const rows = rowsOf(table).map(cellsOf);
  const cells = rows.flat();
  const held = [...cells, ...childElements(table, "caption")].reduce((sum, cell) => sum + textLength(cell), 0);
  if (table.attribs.role === "presentation" || held < textLength(table)) return true;
  if (rows.every((row) => row.length < 2)) return true;
  if (cells.some(({ name }) => name === "th")) return false;
  return (
    hasDescendant(table, ({ name }) => /^(?:table|h[1-3]|pre)$/.test(name)) ||
    cells.some((cell) => textLength(cell) > LAYOUT_CELL_LENGTH)
  );
}

function markOf(cell: Element, row: Element): Cell["mark"] {
  const inHead = row.parent !== null && "name" in row.parent && row.parent.name === "thead";
  if (inHead || cell.name === "th") return "header";
  return textLength(cell, ["b", "strong"]) === textLength(cell) ? "bold" : undefined;
}

/** An empty cell holds its column, and so does a cell that reaches down from a row above. */
function gridOf(table: Element, textOf: (element: Element) => string): Cells[] {
  const span = (value: string | undefined) => Math.max(1, Number.parseInt(value ?? "", 10) || 1);
  let open: { cell: Cell; bottom: number }[] = [];
  const grid = rowsOf(table).map((row, top, rows) => {
    // No cell reaches out of its head, body or foot.
    const held = row.parent === rows[top - 1]?.parent ? open.filter(({ bottom }) => bottom >= top) : [];
    open = [...held];
    let [column, passed] = [0, 0];
    for (const element of cellsOf(row)) {
      for (let next = held[passed]; next && next.cell.first <= column; next = held[++passed])
        column = Math.max(column, next.cell.last + 1);
      const { colspan, rowspan } = element.attribs;
      const end = Math.min(column + Math.min(span(colspan), MAX_COLUMNS), held[passed]?.cell.first ?? Infinity);
      const cell = { text: oneLine(textOf(element)), first: column, last: end - 1, mark: markOf(element, row) };
      const height = rowspan === "0" ? rows.length : span(rowspan);
      open.push({ cell, bottom: column < MAX_COLUMNS ? top + height - 1 : top });
      column = end;
    }
    open.sort((a, b) => a.cell.first - b.cell.first);
    return open.map(({ cell }) => cell).filter(({ text }) => text !== "");
  });
  return grid.filter(({ length }) => length > 0);
}

/** One line a row, each value beside the headers above it. Rows are paragraphs, so no sentence runs across two. */
export function tableText(table: Element, textOf: (element: Element) => string): string {
  const grid = gridOf(table, textOf);
  const right = grid.reduce((most, row) => Math.max(most, row.at(-1)?.first ?? 0), 0);
  const isBanner = ([cell]: Cells) => cell?.first === 0 && cell.last > 0 && cell.last >= right;
  const firstRow = grid.findIndex((row) => !isBanner(row));
  const titles = grid.splice(0, Math.max(0, firstRow));
  const head = grid.splice(0, headerDepth(grid));
  const lineOf = lineWriter(head, grid.slice(0, SAMPLE_ROWS));
  const captions = childElements(table, "caption").map((caption) => oneLine(textOf(caption)));
  const lines = [...titles, ...grid].map((row) => (isBanner(row) ? bareLine(row) : lineOf(row)));
  return [...captions, ...lines].filter(Boolean).join("\n\n");
}
