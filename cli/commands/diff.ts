import { openFinishedRun } from "../../lib/results/audit/open-finished-run.js";
import { tellComparison } from "../../lib/results/comparison/tell-comparison.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { DIFF } from "../definitions/runs.js";
import { comparisonLines } from "../output/comparison.js";
import { printResult } from "../output/print.js";
import { findRun } from "../setup/find-run.js";
import { whenInterrupted, withCommandRuntime } from "../setup/with-runtime.js";

export async function diff(flags: FlagsOf<typeof DIFF>, signal: AbortSignal): Promise<number> {
  const open = async (run: string) => openFinishedRun(await findRun(run, flags));
  const [first, second] = [await open(flags.earlier), await open(flags.later)];
  const { comparison, markdown } = await withCommandRuntime(flags, signal, (runtime) =>
    tellComparison(first, second, runtime),
  ).catch(whenInterrupted("Both runs are as they were."));
  printResult(comparison, comparisonLines(markdown), flags);
  return 0;
}
