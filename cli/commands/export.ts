import { exportRun, saveExport } from "../../lib/exports/export-run.js";
import { findRun } from "../find-run.js";
import type { Flags } from "../options.js";

export async function exportCommand(
  flags: Flags & { run: string; format: "csv" | "csl"; output?: string | undefined },
): Promise<number> {
  const folder = await findRun(flags.run, flags);
  const text = await exportRun(folder, flags.format);
  if (flags.output === undefined) process.stdout.write(text);
  else await saveExport(text, flags.output, folder);
  return 0;
}
