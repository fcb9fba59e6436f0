import type { ReportTable, Span } from "../../../schemas/api/report.js";
import { type Token, wordsIn } from "../reports/html/parse-markdown.js";
import { columnOrder } from "./column-order.js";
import { type Citer, claimsIn, hrefOf, readSpans, wordsOf } from "./read-spans.js";

export interface TableCiter extends Citer {
  /** The quotes that a cell consists of, if its row is named for this stored copy. */
  quotesOfCell(copy: string, words: string): number[] | undefined;
}

type Rows = Pick<ReportTable, "head" | "rows">;

/** The title, the outlet and the date. The rest is for an auditor. */
const SOURCE_COLUMNS = 3;

function linesOf(tokens: readonly Token[]): Token[][] {
  const lines: Token[][] = [];
  for (const token of tokens) {
    if (token.type === "tr_open") lines.push([]);
    if (token.type === "inline") lines.at(-1)?.push(token);
  }
  return lines;
}

/** A cell's own value comes before its citation, and before any word on how firm it is. */
function valueIn(spans: readonly Span[]): string {
  const end = spans.findIndex(({ claim, style }) => claim || style === "em");
  return wordsOf(end < 0 ? spans : spans.slice(0, end)).trim();
}

function ordered(head: readonly Token[], rows: readonly Span[][][]): Rows {
  const valuesAt = (at: number) => rows.map((cells) => valueIn(cells[at] ?? []));
  const orders = head.map((_, at) => columnOrder(valuesAt(at), { areNames: at === 0 }));
  return {
    head: head.map((cell) => wordsIn([cell])),
    rows: rows.map((cells, down) => cells.map((spans, at) => ({ spans, order: orders[at]?.[down] }))),
  };
}

function readRow(cells: readonly Token[], citer: TableCiter): Span[][] {
  const ofRow = cells.flatMap((cell) => claimsIn(cell, citer));
  const copy = cells[0]?.children?.map(hrefOf).find(Boolean) ?? "";
  return cells.map((cell) => {
    const [own, words] = [claimsIn(cell, citer), wordsIn([cell])];
    const quotes = citer.quotesOfCell(copy, words);
    return quotes ? [{ text: words, quotes }] : readSpans(cell, own.length > 0 ? own : ofRow, citer);
  });
}

export function readTable(tokens: readonly Token[], citer: TableCiter): Rows {
  const [head = [], ...rows] = linesOf(tokens);
  return ordered(
    head,
    rows.map((cells) => readRow(cells, citer)),
  );
}

/** The table of sources, in which a title opens its document. */
export function readSources(tokens: readonly Token[], citer: TableCiter): Rows {
  const { references, names, index } = citer;
  const [head = [], ...rows] = linesOf(tokens);
  const read = rows.map((cells) => {
    const words = cells.map((cell) => wordsIn([cell]));
    const [copy = ""] = cells.at(-1)?.children?.map(hrefOf) ?? [];
    const source = references.sourceAt(copy, words);
    const own = readRow(cells.slice(0, SOURCE_COLUMNS), citer);
    if (!source) return own;
    const [title, outlet] = [names.title(source), names.outlet(source)];
    const named = [[{ text: title, quotes: index.ofSource(source, []) }], outlet === title ? [] : [{ text: outlet }]];
    return [...named, ...own.slice(named.length)];
  });
  const isFilled = (_: unknown, at: number) => read.some((cells) => cells[at]?.length);
  return ordered(
    head.filter(isFilled),
    read.map((cells) => cells.filter(isFilled)),
  );
}
