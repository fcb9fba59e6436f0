import type { Cell, Table } from "../../../schemas/table.js";
import { headingOf, wordsOfCell } from "../../engines/table/cell-words.js";
import { printable, shortened } from "../../platform/printable.js";
import type { Say } from "../../platform/templates/wording.js";
import { placeName } from "../../rules/evidence/places.js";
import { escapeMarkdown, pipeTable } from "../../text/markdown.js";
import { oneLine } from "../../text/terms.js";
import { spreadsheetCsv } from "./spreadsheet-csv.js";

/** Excel holds no more in a cell. */
const CELL_CHARACTERS = 32_767;
const WIDTH = { least: 12, most: 60 };

/** The corner says who wrote the table, so that no later run takes it for evidence. */
export const signedCorner = (heading: string) => `${heading} (Research Orchestrator)`;

function answerRows({ columns, rows }: Table, say: Say): string[][] {
  return [
    [signedCorner(say("table.name")), ...columns.map(headingOf)],
    ...rows.map(({ name, cells }) => [name, ...cells.map((cell) => wordsOfCell(cell, say))]),
  ];
}

const sourceOf = ({ citation }: Cell) =>
  citation ? [citation.source, placeName(citation.locator)].filter(Boolean).join(", ") : "";

/** A line for each cell that has an answer. */
function quoteRows({ columns, rows }: Table, say: Say): string[][] {
  const head = ["name", "question", "answer", "strength", "quote", "source"].map((key) => say(`table.${key}`));
  const lines = rows.flatMap(({ name, cells }) =>
    cells.flatMap((cell, at) => {
      const answer = [name, headingOf(columns[at] ?? ""), wordsOfCell(cell, say), say(`table.is_${cell.strength}`)];
      return cell.citation ? [[...answer, oneLine(cell.citation.quote), sourceOf(cell)]] : [];
    }),
  );
  return [head, ...lines];
}

/** Every cell is written as a string with the format of text, which no spreadsheet takes for a formula. */
function sheetOf(sheet: string, rows: readonly string[][]) {
  const widthOf = (at: number) => rows.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), WIDTH.least);
  const data = rows.map((cells, down) =>
    cells.map((text) => ({
      value: shortened(printable(text).replace(/[\uFFFE\uFFFF]/g, ""), CELL_CHARACTERS),
      ...({ type: String, format: "@", wrap: true, alignVertical: "top" } as const),
      ...(down === 0 && { fontWeight: "bold" as const }),
    })),
  );
  const columns = (rows[0] ?? []).map((_, at) => ({ width: Math.min(WIDTH.most, widthOf(at) + 2) }));
  return { sheet, data, columns, stickyRowsCount: 1, stickyColumnsCount: 1 };
}

async function workbook(table: Table, say: Say): Promise<Buffer> {
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const sheets = [
    sheetOf(say("title.cells"), answerRows(table, say)),
    sheetOf(say("table.quotes"), quoteRows(table, say)),
  ];
  return writeWorkbook(sheets).toBuffer();
}

function markdown(table: Table, say: Say): string {
  const tableOf = (lines: string[][]) => {
    const [head = [], ...rows] = lines.map((cells) => cells.map(escapeMarkdown));
    return rows.length > 0 ? pipeTable(head, rows) : [];
  };
  const [answers, quotes] = [tableOf(answerRows(table, say)), tableOf(quoteRows(table, say))];
  return [...answers, "", `## ${say("table.quotes")}`, "", ...quotes, ""].join("\n");
}

/** By the file's extension. */
export const TABLE_FILES: Record<string, (table: Table, say: Say) => string | Promise<Buffer>> = {
  ".xlsx": workbook,
  ".csv": (table, say) => spreadsheetCsv(answerRows(table, say)),
  ".md": markdown,
};
