import { basename, extname } from "node:path";
import { withoutCodeFence } from "../documents/code-fence.js";
import { parseJsonLines } from "../documents/json-lines.js";
import { pastedYaml } from "../documents/pasted-yaml.js";
import { MEGABYTE, readTextFile } from "../documents/read-text.js";
import type { Row } from "../documents/readers/tables/delimited-rows.js";
import { parseTable, tableRecords } from "../documents/readers/tables/parse-table.js";
import { isFigure } from "../documents/readers/tables/row-lines.js";
import { ResearchError } from "../errors.js";
import { isRecord } from "../json.js";
import { INPUT_KEYS } from "./job-inputs.js";
import { isBlank, meaningOf, plainKey } from "./job-keys.js";
import { refuse } from "./job-problems.js";
import { type Entries, type Entry, treeEntries } from "./job-tree.js";

const MAX_JOBS = 50_000;
const HEAD_CHARACTERS = 4000;
const TOTAL = /^(?:(?:grand )?totals?|sum|合計|合计):?$/i;
const FORMAT = "Write one job a row under a header such as goal,focus,task_id, or a YAML list of `- goal: …` entries.";

export interface JobRow {
  /** Keys are in snake case, and empty cells are left out. A cell of a table is always text. */
  values: Record<string, unknown>;
  /** Such as "jobs.csv, line 7": the line of a key, or else the row's first. */
  place(key?: string): string;
  line: number;
}

export interface JobFile {
  /** The keys beside the list of jobs, in snake case. */
  top: Record<string, unknown>;
  /** The place of a key of `top`, or of a key within its value. */
  placeOf(key: string): JobRow["place"];
  rows: JobRow[];
}

const isComment = ({ cells: [first = ""] }: Row) => /^#(?:\s|$)/.test(first);

function tableEntries(text: string, file: string): Entry[] {
  const head = text.slice(0, HEAD_CHARACTERS).normalize("NFKC").toLowerCase();
  const marks = [...INPUT_KEYS, "claim", "workflow"].filter((key) => head.includes(key));
  for (const columns of [...marks.map((mark) => [mark]), []]) {
    const table = parseTable(text, file, columns);
    if (!table.headers.some((header) => INPUT_KEYS.includes(meaningOf(header)))) continue;
    const last = table.rows.at(-1);
    if (last && TOTAL.test(last.cells.find(Boolean) ?? "") && last.cells.some(isFigure))
      refuse(`${file}, line ${last.line}`, "It looks like a row of totals.", "Remove it, or word its goal more fully.");
    return tableRecords({
      ...table,
      headers: table.headers.map(plainKey),
      rows: table.rows.filter((row) => !isComment(row)),
    });
  }
  const line = text.split("\n").findIndex((written) => written.trim() !== "") + 1;
  return line === 0 ? [] : refuse(`${file}, line ${line}`, 'There is no header with a "goal" column.', FORMAT);
}

/** By content where it is plain, since a name such as jobs.txt says nothing. */
function entriesOf(text: string, file: string): Entries {
  const first = text.split("\n").find((line) => /^\s*(?!\/\/)[^\s#]/.test(line)) ?? "";
  const extension = extname(file).toLowerCase();
  const holdsList = /"(?:jobs|schedules)"\s*:/i.test(first);
  if (
    (/^\s*\{\s*".*\}\s*$/.test(first) || (/^\.(?:jsonl|ndjson)$/.test(extension) && /^\s*\{\s*"/.test(first))) &&
    !holdsList
  )
    return { top: [], rows: parseJsonLines(text, file) };
  if (/^\s*[[{]/.test(first)) return treeEntries(text.replace(/^[ \t]*\/\/.*/gm, ""), file);
  const isYaml = /^\.ya?ml$/.test(extension) || /^\s*(?:-|%YAML|[\w-]+:(?:\s|$))/.test(first);
  if (first !== "" && (/^\.[ct]sv$/.test(extension) || !isYaml)) return { top: [], rows: tableEntries(text, file) };
  return treeEntries(pastedYaml(text), file);
}

const placeIn = (file: string, entry: Entry | undefined) => (key?: string) =>
  `${file}, line ${(key && entry?.lineOf?.(key)) || entry?.line || 1}`;

function rowOf(entry: Entry, file: string): JobRow {
  const { line, value } = entry;
  const place = placeIn(file, entry);
  if (!isRecord(value)) refuse(place(), "It is not a job.", FORMAT);
  const values = new Map<string, unknown>();
  for (const [written, cell] of Object.entries(value)) {
    if (isBlank(cell)) continue;
    const key = plainKey(written);
    if (key === "") refuse(place(), "A value stands in a column that has no name.", "Name the column, or empty it.");
    if (values.has(key)) refuse(place(key), `It gives "${key}" twice.`, "Keep one.");
    values.set(key, cell);
  }
  return { values: Object.fromEntries(values), place, line };
}

/** Reads YAML, JSON, JSON Lines or CSV. What the rows say is left for `checkJob`. */
export async function readJobFile(path: string): Promise<JobFile> {
  const file = basename(path);
  const { top, rows } = entriesOf(withoutCodeFence(await readTextFile(path, 20 * MEGABYTE)), file);
  if (rows.length === 0) refuse(file, "It holds no job.", FORMAT);
  if (rows.length > MAX_JOBS)
    throw new ResearchError("input-too-large", `${file} holds ${rows.length} jobs, and the limit is ${MAX_JOBS}.`, {
      hint: "Split it into smaller files.",
    });
  const twice = top.find(({ key }, index) => top.findIndex((other) => other.key === key) < index);
  if (twice)
    refuse(`${file}, line ${twice.line}`, `"${twice.key}" is given twice.`, "Keep one: it holds for the whole file.");
  return {
    top: Object.fromEntries(top.filter(({ value }) => !isBlank(value)).map(({ key, value }) => [key, value])),
    placeOf: (key) =>
      placeIn(
        file,
        top.find((entry) => entry.key === key),
      ),
    rows: rows.map((entry) => rowOf(entry, file)),
  };
}
