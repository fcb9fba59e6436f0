import { oneLine } from "../../text/terms.js";
import { decodeText } from "../read-text.js";
import type { InputFile, RawDocument, Reader } from "./reader.js";
import type { Table } from "./tables/parse-table.js";
import { rowLine } from "./tables/row-lines.js";
import { recordDocument, wholeFile } from "./text.js";

const CORPUS_COLUMNS = ["text"];

function tableDocument(file: InputFile, { preamble, headers, rows }: Table): RawDocument {
  const lines = rows.length > 0 ? rows.map(({ cells }) => rowLine(headers, cells)) : [rowLine([], headers)];
  const whole = wholeFile(file, [...preamble.map(oneLine), ...lines].join("\n\n"));
  // A line such as "Exported: …" describes the table and does not name it.
  const title = preamble.find((line) => !/^#|: /.test(line));
  return { ...whole, fallbackTitle: title ?? whole.fallbackTitle };
}

export const csvReader: Reader = {
  extensions: [".csv", ".tsv"],
  version: 2,
  async read(file) {
    const { hasColumns, parseTable, tableRecords } = await import("./tables/parse-table.js");
    const table = parseTable(decodeText(file, file.charset), file.location, CORPUS_COLUMNS);
    if (file.url || !hasColumns(table, CORPUS_COLUMNS)) return [tableDocument(file, table)];
    return tableRecords(table).map(({ line, value: { text = "", ...fields } }) =>
      recordDocument(file, line, text, fields),
    );
  },
};
