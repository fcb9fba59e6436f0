import { resolve } from "node:path";
import { printable } from "../../lib/platform/printable.js";
import { exportRun, saveExport } from "../../lib/results/exports/export-run.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { EXPORT } from "../definitions/runs.js";
import { printResult } from "../output/print.js";
import { findRun } from "../setup/find-run.js";

export async function exportCommand(flags: FlagsOf<typeof EXPORT>): Promise<number> {
  const { format } = flags;
  const folder = await findRun(flags.run, flags);
  const { name, bytes, warnings } = await exportRun(folder, format);
  const isText = format === "csv" || format === "csl";
  if (isText && flags.output === undefined) {
    const text = Buffer.from(bytes).toString();
    // CSL-JSON is one JSON value as it stands.
    if (flags.json) printResult(format === "csl" ? JSON.parse(text) : { format, text }, [], flags);
    else process.stdout.write(text);
    return 0;
  }
  const file = flags.output ?? name;
  await saveExport(bytes, file, folder);
  for (const warning of warnings) process.stderr.write(printable(`Warning: ${warning}\n`));
  if (flags.json || !isText)
    printResult({ format, file: resolve(file), ...(warnings.length > 0 && { warnings }) }, [`Wrote ${file}`], flags);
  return 0;
}
