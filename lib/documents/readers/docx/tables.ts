import { type Element, emptyElement, setChildren, textNode } from "../html/nodes.js";
import { tableText } from "../html/table-text.js";
import { rowLine } from "../tables/row-lines.js";
import type { XmlElement } from "../xml/tree.js";
import { boldOf } from "./paragraphs.js";
import { valueAt } from "./properties.js";
import type { Block } from "./story.js";
import type { Format, Styles } from "./styles.js";
import { type Cell, looksOf, type Row, rowsOf } from "./table-grid.js";

const LAYOUT_CELL_LENGTH = 1000;
const LONE_BOX = /(?<=^|; )([☐☒])[;:] (?![☐☒])/g;

/** A row of a table within a cell is set in brackets, so that it does not read as part of the outer row. */
function withinCell({ text, kind }: Block): string {
  if (kind === "item") return `• ${text}`;
  return kind === "row" && /[:;] /.test(text) ? `(${text})` : text;
}

/** Figures on lines of their own must not run together as one number. */
const textOf = ({ blocks }: Cell) =>
  blocks
    .map(withinCell)
    .join("\n")
    .replace(/(?<=\d)[\n\t]+(?=\d)/g, "; ");

function html(name: string, children: Element["children"], attributes = {}): Element {
  const element = emptyElement(name);
  Object.assign(element.attribs, attributes);
  setChildren(element, children);
  return element;
}

/** The lines of rows, by the rules of a web page's table. `isBold` tells which cells stand out. */
function linesOf(rows: readonly Row[], isBold: (cell: Cell) => boolean): string[] {
  const texts = new Map<Element, string>();
  const heights = new Map<Cell, number>();
  for (const cell of rows.flatMap(({ cells }) => cells)) heights.set(cell, (heights.get(cell) ?? 0) + 1);
  const placed = new Set<Cell>();
  const elements = rows.map(({ cells, isHeader }) => {
    const fresh = cells.filter((cell) => !placed.has(cell) && placed.add(cell));
    return html(
      "tr",
      fresh.map((cell) => {
        const text = textOf(cell);
        const spans = { colspan: `${cell.width}`, rowspan: `${heights.get(cell)}` };
        const element = html(isHeader ? "th" : "td", [html(isBold(cell) ? "b" : "span", [textNode(text)])], spans);
        texts.set(element, text);
        return element;
      }),
    );
  });
  return tableText(html("table", elements), (cell) => texts.get(cell) ?? "").split("\n\n");
}

/** A box in a cell of its own joins the label after it, where the row shows that boxes come before their labels. */
function withBoxesJoined(line: string): string {
  const boxesLead = /^(?:[^☐☒]*[:?]; )?[☐☒]|^[^☐☒]*[☐☒]; yes(?:;|$)/i.test(line) && !/[☐☒]$/.test(line);
  return boxesLead ? line.replace(LONE_BOX, "$1 ") : line;
}

/** A paragraph for each row. A table that only places things on the page is read as running text. */
export function tableBlocks(
  table: XmlElement,
  styles: Styles,
  read: (cell: XmlElement, style: Format) => Block[],
): Block[] {
  const id = valueAt(table, "w:tblPr", "w:tblStyle");
  const rows = rowsOf(table, (cell, regions) => {
    const { bold: _, ...style } = styles.table(id, regions);
    return read(cell, style);
  }).filter(({ cells }, index) => cells.some(({ top, blocks }) => top === index && blocks.length > 0));
  const looks = looksOf(table);
  // Word's styles set both the first row and the first column in bold, even for two columns of labels and values.
  const isKeyed =
    looks("firstColumn") &&
    Boolean(styles.table(id, ["firstCol"]).bold) &&
    rows.every(({ cells }) => cells.length === 2 && cells[0]?.blocks.length);
  const hasBoldTop = looks("firstRow") && Boolean(styles.table(id, ["firstRow"]).bold) && !isKeyed;
  const isBold = (cell: Cell) => boldOf(cell.blocks) ?? (hasBoldTop && cell.top === 0);

  const cells = [...new Set(rows.flatMap((row) => row.cells))];
  const topCells = rows[0]?.cells.filter(({ blocks }) => blocks.length > 0) ?? [];
  const hasHeader = rows[0]?.isHeader || (rows.length > 1 && topCells.length > 1 && topCells.every(isBold));
  const holdsPage = (cell: Cell) =>
    cell.blocks.some(({ kind }) => kind === "row" || (kind === "heading" && cell.blocks.length > 1)) ||
    textOf(cell).length > LAYOUT_CELL_LENGTH;
  if (rows.every((row) => row.cells.length < 2) || (!hasHeader && cells.some(holdsPage)))
    return cells.flatMap(({ blocks }) => blocks);

  // A row with tick boxes is part of a form, and names no columns.
  const isForm = !rows[0]?.isHeader && topCells.some((cell) => /[☐☒]/.test(textOf(cell)));
  const lines = isForm ? rows.map((row) => rowLine([], row.cells.map(textOf))) : linesOf(rows, isBold);
  return lines.filter(Boolean).map((line) => ({ text: withBoxesJoined(line), kind: "row" }));
}
