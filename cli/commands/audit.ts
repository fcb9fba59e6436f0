import { auditRun, describeProblem } from "../../lib/audit/audit-run.js";
import { findRun } from "../find-run.js";
import type { Flags } from "../options.js";
import { printResult } from "../output.js";

export async function audit(flags: Flags & { run: string }): Promise<number> {
  const folder = await findRun(flags.run, flags);
  const result = await auditRun(folder);
  const verdict = result.ok
    ? `${folder} passes: schemas, hashes, ids, quotes, scores, statuses, counter-searches and citations are consistent.`
    : `${folder} fails its audit. Problems: ${result.problems.length}.`;
  const limits =
    "Not checked: whether a quote really supports its claim. Hashes show damage and careless edits, not forgery.";
  printResult(result, [...result.problems.map(describeProblem), verdict, limits], flags);
  return result.ok ? 0 : 3;
}
