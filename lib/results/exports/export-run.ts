import { realpath, rm, writeFile } from "node:fs/promises";
import { dirname, sep } from "node:path";
import { EXPORT_FORMATS, type ExportFormat } from "../../../schemas/common/export-formats.js";
import { messageOf, ResearchError, systemCodeOf } from "../../platform/errors.js";
import { openFinishedRun } from "../audit/open-finished-run.js";
import { claimsCsv } from "./claims-csv.js";
import { alreadyThere, insideRun, unwritable } from "./output-errors.js";
import { sourcesCsl } from "./sources-csl.js";

export interface RunExport {
  /** A name for the file: the run's task id and the format's extension. */
  name: string;
  bytes: Uint8Array;
  /** What the file could not hold. */
  warnings: string[];
}

/** A finished run as one file. What is made to be sent on, as Word, PDF or a zip, must first pass the audit. */
export async function exportRun(folder: string, format: ExportFormat): Promise<RunExport> {
  if (!EXPORT_FORMATS.includes(format))
    throw new ResearchError("usage", `A run cannot be exported as ${JSON.stringify(format)}.`, {
      hint: `Choose one of ${EXPORT_FORMATS.join(", ")}.`,
    });
  const run = await openFinishedRun(folder);
  // A folder from elsewhere may give any id.
  const stem = run["audit_pack.json"].task_id.replace(/^[.-]|[^\p{L}\p{N}._-]/gu, "_");
  const name = `${stem}.${format === "csl" ? "csl.json" : format}`;
  if (format === "csv" || format === "csl")
    return { name, bytes: Buffer.from(format === "csv" ? claimsCsv(run) : sourcesCsl(run)), warnings: [] };
  if (format === "zip") return { name, bytes: await (await import("./zip-run.js")).zipRun(folder, stem), warnings: [] };
  return { name, ...(await (await import("./write-handout.js")).writeHandout(folder, format)) };
}

/** Writes a new file, outside the run's folder, whose manifest lists all that it may hold. */
export async function saveExport(content: Uint8Array | string, file: string, folder: string): Promise<void> {
  try {
    if (`${await realpath(dirname(file))}${sep}`.startsWith(`${await realpath(folder)}${sep}`)) throw insideRun(file);
    await writeFile(file, content, { flag: "wx" });
  } catch (cause) {
    if (cause instanceof ResearchError) throw cause;
    if (systemCodeOf(cause) === "EEXIST") throw alreadyThere(file);
    // Half a file would pass for the export, and stand in the way of the next try.
    if ((cause as NodeJS.ErrnoException).syscall === "write") await rm(file, { force: true });
    throw unwritable(`Cannot write ${file}: ${messageOf(cause)}`, cause);
  }
}
