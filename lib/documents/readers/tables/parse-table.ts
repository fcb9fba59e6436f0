import { ResearchError } from "../../../errors.js";
import { withoutCodeFence } from "../../code-fence.js";
import { delimitedRows, type Row } from "./delimited-rows.js";
import { namesColumns } from "./row-lines.js";

export interface Table {
  fileName: string;
  delimiter: string;
  /** The lines above the header, such as a title. */
  preamble: string[];
  /** As written, but trimmed. Empty if the table starts with data. */
  headers: string[];
  rows: Row[];
}

/** On a tie the earlier wins: a comma is the likeliest to be part of a value. */
const DELIMITERS = ["\t", ";", "|", ","];
const SEPARATOR_LINE = /^\s*"?sep=(.)"?[,;\t ]*$/im;
const SAMPLE_ROWS = 100;
const HEADER_ROWS = 20;

const keyOf = (header: string) => header.normalize("NFKC").toLowerCase();
const holds = (cells: readonly string[], columns: readonly string[]) =>
  columns.length > 0 && columns.every((column) => cells.some((cell) => keyOf(cell) === column));

/** The commonest number of cells in a row, the earliest on a tie; above one where any row has more. */
function usualWidth(rows: readonly Row[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { cells } of rows) if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width = 1, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return { width, count };
}

/** The row that has the wanted columns, unless it is data: a row that directly follows one as wide as itself. */
function wantedHeader(rows: readonly Row[], columns: readonly string[]): number {
  const index = rows.slice(0, HEADER_ROWS).findIndex(({ cells }) => holds(cells, columns));
  const [row, above] = [rows[index], rows[index - 1]];
  if (!row || !above) return index;
  return above.cells.length < Math.max(2, row.cells.length) || above.line < row.line - 1 ? index : -1;
}

/** Where the table starts, below any title. */
function firstRow(rows: readonly Row[]): number {
  const { width } = usualWidth(rows.slice(0, SAMPLE_ROWS));
  const isSetApart = (index: number) => {
    const [row, next, third] = rows.slice(index, index + 3);
    return row && next && next.line > row.line + 1 && third?.line === next.line + 1 && namesColumns(next.cells);
  };
  const full = rows.findIndex(({ cells }) => cells.length >= width);
  const [row, above] = [rows[full], rows[full - 1]];
  if (!row || full >= HEADER_ROWS) return 0;
  if (isSetApart(full) && !namesColumns(rows[full + 2]?.cells ?? [])) return full + 1;
  const shortHeader = above && above.cells.length > 1 && namesColumns(above.cells) && !namesColumns(row.cells);
  return shortHeader ? full - 1 : full;
}

/** A quote that never closes must not hide the delimiter, or it would go unreported. */
function sampleRows(text: string, delimiter: string): Row[] {
  try {
    return delimitedRows(text, delimiter, "", SAMPLE_ROWS);
  } catch {
    return delimitedRows(text.replaceAll('"', ""), delimiter, "", SAMPLE_ROWS);
  }
}

function detectDelimiter(text: string, columns: readonly string[]): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rows = sampleRows(text, delimiter);
    const start = wantedHeader(rows, columns);
    const split = rows.slice(Math.max(0, start)).filter(({ cells }) => cells.length > 1).length;
    const width = rows[start]?.cells.length;
    // A value can hold a column's name between two other delimiters, but fewer rows then fit that header.
    const fitting = rows.slice(start).filter(({ cells }) => cells.length === width).length;
    if (width) return SAMPLE_ROWS * 2 + (width > 1 ? fitting + (split + 1 - 1 / width) / (SAMPLE_ROWS + 1) : 0);
    return split * 2 > rows.length ? usualWidth(rows).count + split / SAMPLE_ROWS : 0;
  });
  const best = Math.max(...scores);
  return best > 0 ? (DELIMITERS[scores.indexOf(best)] ?? ",") : ",";
}

/** Reads delimited text as people and spreadsheets save it. `columns`, in lower case, help to find the header. */
export function parseTable(saved: string, fileName: string, columns: readonly string[] = []): Table {
  const text = withoutCodeFence(saved);
  const declared = SEPARATOR_LINE.exec(text.slice(0, 100));
  const stated = declared?.index === 0 ? declared : undefined;
  const body = stated ? stated[0].replace(/[^\n]/g, "") + text.slice(stated[0].length) : text;
  const delimiter = stated?.[1] ?? detectDelimiter(body, columns);
  const rows = delimitedRows(body, delimiter, fileName);
  const wanted = wantedHeader(rows, columns);
  const start = wanted >= 0 ? wanted : firstRow(rows);
  const first = rows[start]?.cells ?? [];
  const hasHeader = wanted >= 0 || namesColumns(first);
  return {
    fileName,
    delimiter,
    preamble: rows.slice(0, start).map(({ cells }) => cells.filter(Boolean).join(`${delimiter} `)),
    headers: hasHeader ? first : [],
    rows: rows.slice(hasHeader ? start + 1 : start),
  };
}

export const hasColumns = (table: Table, columns: readonly string[]) => holds(table.headers, columns);

/** Each row as a record with keys in lower case, like a line of JSON Lines. A row that fits no header is refused. */
export function tableRecords(table: Table): { line: number; value: Record<string, string> }[] {
  const { fileName, headers, delimiter } = table;
  const keys = headers.map(keyOf);
  const twice = keys.find((key, column) => key !== "" && keys.indexOf(key) < column);
  if (twice !== undefined) {
    throw new ResearchError("source-unreadable", `${fileName} has two columns named "${twice}".`, {
      hint: "Rename or remove one of them.",
    });
  }
  const isHeaderAgain = ({ cells }: Row) => cells.length === keys.length && holds(cells, keys);
  return table.rows
    .filter((row) => !isHeaderAgain(row))
    .map(({ line, cells }) => {
      if (cells.length > keys.length) {
        const problem = `the row has ${cells.length} values, but the header names ${keys.length} columns`;
        throw new ResearchError("source-unreadable", `${fileName}, line ${line}: ${problem}.`, {
          hint: `Name every column, and put a value that holds ${JSON.stringify(delimiter)} in double quotes.`,
        });
      }
      return { line, value: Object.fromEntries(keys.map((key, column) => [key, cells[column] ?? ""])) };
    });
}
