import { useState } from "preact/hooks";
import type { ReportTable } from "../../../../schemas/api/report.js";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import { path } from "../api/client.js";
import { language } from "../state/language.js";
import { Downloads } from "./downloads.js";
import { titleOf } from "./run-facts.js";
import { say } from "./say.js";
import { type Sorting, sortRows } from "./sort-rows.js";
import { Spans } from "./spans.js";

/** With more columns, a table is wider than the text. */
const NARROW_COLUMNS = 4;

export function Table({ run, table: { number, formats, head, rows } }: { run: ApiRun; table: ReportTable }) {
  const [sorting, setSorting] = useState<Sorting>();
  const directionOf = (column: number) => (sorting?.column === column ? sorting.direction : undefined);
  const sortBy = (column: number) =>
    setSorting({ column, direction: directionOf(column) === "ascending" ? "descending" : "ascending" });
  const files = formats.map((format) => ({
    label: say(`format.${format}`),
    address: path`runs/${run.runId}/tables/${number}?format=${format}`,
    extension: format,
  }));
  return (
    <div class={head.length > NARROW_COLUMNS ? "report-table broad" : "report-table"}>
      <div class="table-room">
        <table>
          <thead>
            <tr>
              {head.map((name, column) => (
                <th key={column} scope="col" aria-sort={directionOf(column)}>
                  <button type="button" title={say("sort")} onClick={() => sortBy(column)}>
                    {name || <span class="unseen">{say("sort")}</span>}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(sorting ? sortRows(rows, sorting, language.value) : rows).map((row, down) => (
              <tr key={down}>
                {row.map(({ spans }, column) => (
                  <td key={column} dir="auto">
                    <Spans spans={spans} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Downloads label={say("download.table")} name={titleOf(run)} files={files} />
    </div>
  );
}
