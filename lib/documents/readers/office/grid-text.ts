import { oneLine } from "../../../text/terms.js";
import { markupText } from "../html/markup-text.js";
import { type Element, emptyElement, type Node, setChildren, textNode } from "../html/nodes.js";
import { tableText } from "../html/table-text.js";
import { namesColumns, rowLine } from "../tables/row-lines.js";
import { type Paragraph, paragraphsText } from "./paragraphs.js";

export interface GridCell {
  paragraphs: Paragraph[];
  columns: number;
  rows: number;
}

export interface GridRow {
  /** Without the places that a merged cell covers. */
  cells: GridCell[];
  isHeader: boolean;
}

const LAYOUT_CELL_LENGTH = 1000;
const LONE_BOX = /(?<=^|; )([☐☒])[;:] (?![☐☒])/g;

function element(name: string, children: Node[], attributes: Record<string, string> = {}): Element {
  const made = emptyElement(name);
  Object.assign(made.attribs, attributes);
  setChildren(made, children);
  return made;
}

const cellText = ({ paragraphs }: GridCell) => paragraphsText(paragraphs, { isInCell: true });

function rowElement({ cells, isHeader }: GridRow): Element {
  const elements = cells.map((cell) => {
    const content = element(isBold(cell) ? "b" : "span", [textNode(oneLine(cellText(cell)))]);
    return element(isHeader ? "th" : "td", [content], { colspan: `${cell.columns}`, rowspan: `${cell.rows}` });
  });
  return element("tr", elements);
}

const isBold = ({ paragraphs }: GridCell) => paragraphs.every((one) => one.isBold || one.text === "");

const holdsPage = (cell: GridCell) =>
  cell.paragraphs.some(({ isTable, level }) => isTable || (level && cell.paragraphs.length > 1)) ||
  cellText(cell).length > LAYOUT_CELL_LENGTH;

/** A box in a cell of its own joins the label after it, unless the row shows that its boxes follow their labels. */
const withBoxesJoined = (line: string) => (/[☐☒]$/.test(line) ? line : line.replace(LONE_BOX, "$1 "));

/** A format marks one header row. The next belongs to it if it divides a merged name and leaves the corner empty too. */
function withSubheader(rows: readonly GridRow[]): readonly GridRow[] {
  const [top, next] = rows;
  if (!top || !next || rows.length < 3 || !top.cells.some(({ columns }) => columns > 1)) return rows;
  const hasOpenCorner = [top, next].every(({ cells: [corner] }) => corner?.rows === 1 && cellText(corner) === "");
  if (!hasOpenCorner || !(top.isHeader || top.cells.every(isBold)) || !canBeHeader(next.cells)) return rows;
  return rows.map((row, at) => (at < 2 ? { ...row, isHeader: true } : row));
}

/** A table's rows with their headers. One that only places things on the page is read as running text. */
export function gridParagraphs(rows: readonly GridRow[]): Paragraph[] {
  const [top] = rows;
  const cells = rows.flatMap((row) => row.cells);
  const hasHeader = top?.isHeader || (rows.length > 1 && top?.cells.every(isBold));
  if (rows.every((row) => row.cells.length < 2) || (!hasHeader && cells.some(holdsPage))) {
    return cells.flatMap(({ paragraphs }) => paragraphs);
  }
  // A row with tick boxes is part of a form, and names no columns.
  const lines =
    top?.cells.some((cell) => /[☐☒]/.test(cellText(cell))) && !top.isHeader
      ? rows.map((row) => rowLine([], row.cells.map(cellText)))
      : tableText(element("table", withSubheader(rows).map(rowElement)), (cell) => markupText(cell.children)).split(
          "\n\n",
        );
  return [{ text: lines.filter(Boolean).map(withBoxesJoined).join("\n\n"), isTable: true }];
}

/** Programs style a first row as a header whatever it holds, such as "Rent" beside "950". */
export const canBeHeader = (cells: readonly GridCell[]) => namesColumns(cells.map(cellText));
