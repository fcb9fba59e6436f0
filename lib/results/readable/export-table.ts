import type { ReportCell, TableFormat } from "../../../schemas/api/report.js";
import { ResearchError } from "../../platform/errors.js";
import type { StoredRun } from "../audit/read-run.js";
import { formatOf } from "../exports/save-table.js";
import { spreadsheetCsv } from "../exports/spreadsheet-csv.js";
import { signedCorner } from "../exports/table-files.js";
import { wordsOf } from "./read-spans.js";
import { readableReport, wordingOf } from "./readable-report.js";

/** A claim's label means nothing outside the report, and is kept only in a cell that has nothing else. */
const plainCell = ({ spans }: ReportCell) => wordsOf(spans.filter(({ claim }) => !claim)).trim() || wordsOf(spans);

/** One table of a run's report, for a spreadsheet. */
export async function exportTable(run: StoredRun, number: number, format: TableFormat): Promise<Buffer> {
  const { lead, sections } = await readableReport(run);
  const found = [...lead, ...sections.flatMap(({ blocks }) => blocks)]
    .filter((block) => block.kind === "table")
    .find((table) => table.number === number && table.formats.includes(format));
  if (!found)
    throw new ResearchError("not-found", `The report has no such table as ${format}.`, {
      hint: "The run's report gives each table's number and formats.",
    });
  const { table } = run["audit_pack.json"];
  if (table && found.formats.includes("xlsx"))
    return Buffer.from(await formatOf(`table.${format}`)(table, (await wordingOf(run)).say));
  const [corner = "", ...head] = found.head;
  return Buffer.from(spreadsheetCsv([[signedCorner(corner), ...head], ...found.rows.map((row) => row.map(plainCell))]));
}
