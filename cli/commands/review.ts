import { openFinishedRun } from "../../lib/results/audit/open-finished-run.js";
import { tellComparison } from "../../lib/results/comparison/tell-comparison.js";
import { reviewRun } from "../../workflows/review/review-run.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { REVIEW } from "../definitions/runs.js";
import { comparisonLines } from "../output/comparison.js";
import { printResult } from "../output/print.js";
import { findRun } from "../setup/find-run.js";
import { loadSettings } from "../setup/settings.js";
import { withCommandRuntime } from "../setup/with-runtime.js";

export async function review(flags: FlagsOf<typeof REVIEW>, signal: AbortSignal): Promise<number> {
  const folder = await findRun(flags.run, flags);
  const { out, sign } = (await loadSettings(flags)).settings;
  const result = await reviewRun({ folder, changes: flags.changes, out, taskId: flags["task-id"], sign, signal });
  const [original, reviewed] = [await openFinishedRun(folder), await openFinishedRun(result.folder)];
  const { markdown } = await withCommandRuntime(flags, signal, (runtime) =>
    tellComparison(original, reviewed, runtime),
  );
  printResult(
    result,
    [...comparisonLines(markdown), "", `The reviewed run (${result.outcome}) is in ${result.folder}`],
    flags,
  );
  return 0;
}
