import { oneLine } from "../../../text/terms.js";
import { isFigure, namesColumns, rowLine } from "../tables/row-lines.js";
import { childElements, type Element, hasDescendant, textLength } from "./nodes.js";

interface Cell {
  text: string;
  /** Marked as a header, or all in bold. */
  isHeader: boolean;
}

const MAX_COLUMNS = 1000;
const MAX_HEADER_LENGTH = 100;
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

/** A merged cell is the same object in every place that it covers. */
function gridOf(table: Element, textOf: (element: Element) => string): (Cell | undefined)[][] {
  const rows = rowsOf(table);
  const grid = rows.map((): Cell[] => []);
  const span = (value: string | undefined, most: number) => Math.min(Number.parseInt(value ?? "", 10) || 1, most);
  rows.forEach((row, top) => {
    const inHead = row.parent !== null && "name" in row.parent && row.parent.name === "thead";
    let column = 0;
    for (const element of cellsOf(row)) {
      while (grid[top]?.[column]) column++;
      const length = textLength(element);
      const isHeader =
        inHead || element.name === "th" || (length > 0 && textLength(element, ["b", "strong"]) === length);
      const cell = { text: oneLine(textOf(element)), isHeader };
      const end = column + Math.max(1, span(element.attribs.colspan, MAX_COLUMNS - column));
      for (const covered of grid.slice(top, top + Math.max(1, span(element.attribs.rowspan, rows.length)))) {
        for (let at = column; at < end; at++) covered[at] ??= cell;
      }
    }
  });
  return grid.filter((row) => row.some((cell) => cell.text)).map((row) => Array.from(row));
}

type GridRow = readonly (Cell | undefined)[];

const textsOf = (row: GridRow) => row.map((cell) => cell?.text ?? "");
const isBanner = (row: GridRow) => row.length > 1 && new Set(row).size === 1;
const isMarked = (row: GridRow) => row.every((cell) => !cell?.text || cell.isHeader);

/** With nothing marked, two columns are as often names beside values, so they need figures under a word. */
function looksLikeHeader(first: GridRow, rest: readonly GridRow[]): boolean {
  const texts = textsOf(first);
  if (!namesColumns(texts) || texts.some(({ length }) => length > MAX_HEADER_LENGTH)) return false;
  if (first[0]?.isHeader && rest.every((row) => row[0]?.isHeader)) return false;
  return texts.length > 2 || texts.some((_, column) => rest.every((row) => isFigure(row[column]?.text ?? "")));
}

function headerDepth(rows: readonly GridRow[]): number {
  const [first = [], ...rest] = rows;
  const marked = rows.findIndex((row) => !isMarked(row) || isBanner(row));
  let depth = marked > 0 ? marked : Number(isMarked(first) || looksLikeHeader(first, rest));
  // A header cell that reaches down takes the next row into the header.
  while (depth > 0 && rows[depth]?.some((cell, column) => cell && cell === rows[depth - 1]?.[column])) depth++;
  return depth < rows.length ? depth : 0;
}

/** One line a row, each value beside the headers above it. Rows are paragraphs, so no sentence runs across two. */
export function tableText(table: Element, textOf: (element: Element) => string): string {
  const grid = gridOf(table, textOf);
  const firstRow = grid.findIndex((row) => !isBanner(row));
  const titles = grid.splice(0, Math.max(0, firstRow));
  const head = grid.splice(0, headerDepth(grid));
  const width = Math.max(0, ...head.map(({ length }) => length));
  const above = Array.from({ length: width }, (_, column) => head.map((row) => row[column]?.text ?? ""));
  const lineOf = (row: GridRow) => {
    if (isBanner(row)) return row[0]?.text ?? "";
    const cells = [...new Set(row)].filter((cell) => cell !== undefined);
    if (head.length === 0 && cells.length === 2 && cells[0]?.isHeader && cells[1]?.text) {
      return rowLine([cells[0].text], [cells[1].text]);
    }
    const headers = cells.map((cell) => {
      const names = above.slice(row.indexOf(cell), row.lastIndexOf(cell) + 1);
      return [...new Set(names.map((levels) => [...new Set(levels)].filter(Boolean).join(" / ")))].join(", ");
    });
    return rowLine(headers, textsOf(cells));
  };
  const captions = childElements(table, "caption").map((caption) => oneLine(textOf(caption)));
  return [...captions, ...[...titles, ...grid].map(lineOf)].filter(Boolean).join("\n\n");
}
