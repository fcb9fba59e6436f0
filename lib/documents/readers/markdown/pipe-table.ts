import { rowLine } from "../tables/row-lines.js";
import { type Budget, CHARACTERS_A_STEP } from "./budget.js";

function cellsOf(line: string): string[] {
  const inner = line.replace(/^[\s>]*\|?/, "").trimEnd();
  return inner.split(/(?<!\\)\|/).map((cell) => cell.replaceAll("\\|", "|").replace(/<br ?\/?>/gi, " "));
}

/** A pipe table's lines as paragraphs, each value beside its header. A value past the last column has none. */
export function pipeTableText(table: string, { spend }: Budget): string {
  const [head = "", , ...rows] = table.split("\n");
  const names = cellsOf(head.replace(/^[\s>]*(?:[-*+]|\d+[.)]) /, ""));
  const headers = names.map((name) => name.trim().replace(/^(\*\*|__)(.+)\1$/, "$2"));
  if (rows.length === 0) return rowLine([], headers);
  const lines = rows.map((row) => {
    const cells = cellsOf(row);
    spend(cells.reduce((sum, _, column) => sum + (headers[column]?.length ?? 0), 0) / CHARACTERS_A_STEP);
    // A sentence straight after a table is drawn in its first column, though it is no value of it.
    return rowLine(row.includes("|") ? headers : [], cells);
  });
  return lines.filter(Boolean).join("\n\n");
}
