import { isRecord } from "../../json.js";
import type { Row } from "../read-tools.js";

const TIME_FIELD = /^(timestamp|\w+Timestamp|estdTime|last\w+Time)$/;
/** Boot times are stored in seconds, and other times in milliseconds. This is 1973 in one and 5138 in the other. */
const FIRST_MILLISECONDS = 1e11;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\uFF01-\uFF60]/gu;

function textOf(field: string, cell: unknown): string {
  if (typeof cell === "number" && TIME_FIELD.test(field)) {
    const time = new Date(cell < FIRST_MILLISECONDS ? cell * 1000 : cell);
    return cell > 0 ? (time.toJSON()?.replace(/\.\d+/, "") ?? String(cell)) : "";
  }
  if (Array.isArray(cell)) return cell.join(",");
  if (!isRecord(cell)) return String(cell ?? "").trimEnd();
  return Object.entries(cell)
    .map(([name, count]) => `${name || "-"}: ${count}`)
    .join(", ");
}

const widthOf = (text: string) => [...text].length + (text.match(WIDE)?.length ?? 0);

/** Aligned columns and a count. A cell of several lines, such as a configuration, continues in its column. */
export function tableLines(rows: readonly Row[]): string[] {
  if (!rows[0]) return ["No rows match."];
  const fields = Object.keys(rows[0]);
  const body = rows.flatMap((row) => {
    const cells = fields.map((field) => (textOf(field, row[field]) || "-").split(/\r?\n/));
    const length = Math.max(...cells.map((lines) => lines.length));
    return Array.from({ length }, (_, at) => cells.map((lines) => lines[at] ?? ""));
  });
  const grid = [fields, ...body];
  const widths = fields.map((_, at) => grid.reduce((most, cells) => Math.max(most, widthOf(cells[at] ?? "")), 0));
  const line = (cells: string[]) => cells.map((cell, at) => cell + " ".repeat((widths[at] ?? 0) - widthOf(cell)));
  return [...grid.map((cells) => line(cells).join("  ").trimEnd()), "", `${rows.length} row${rows[1] ? "s" : ""}`];
}
