import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { listFiles } from "../../platform/files/files.js";
import { auditRun } from "../audit/audit-run.js";
import { runDamaged } from "../audit/open-finished-run.js";

/** Every file of the run as it is, so that its hashes and its signature hold, in a folder of this name. */
export async function zipRun(folder: string, name: string): Promise<Buffer> {
  const { problems } = await auditRun(folder);
  if (problems.length > 0) throw runDamaged(folder, problems);
  const files: Zippable = {};
  for (const file of await listFiles(folder)) files[`${name}/${file}`] = await readFile(join(folder, file));
  return Buffer.from(zipSync(files));
}
