import { eastAsianWidth } from "get-east-asian-width";

/** In a terminal's cells, of which a Chinese, Japanese or Korean character takes two. */
export function columnsOf(text: string): number {
  let width = 0;
  for (const character of text) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** A line for each row, with the cells of each column under one another. */
export function alignedLines(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const cells of rows)
    for (const [at, cell] of cells.entries()) widths[at] = Math.max(widths[at] ?? 0, columnsOf(cell));
  const padded = (cell: string, at: number) => cell + " ".repeat((widths[at] ?? 0) - columnsOf(cell));
  return rows.map((cells) => cells.map(padded).join("  ").trimEnd());
}
