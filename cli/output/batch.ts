import { join } from "node:path";
import { groupBy } from "../../lib/platform/lists.js";
import type { BatchEntry, BatchSummary } from "../../schemas/batch.js";
import { costInWords } from "./cost.js";
import { shownPath } from "./print.js";

const SHOWN_CAUSES = 10;
const SHOWN_JOBS = 3;

/** `position` is such as "3/12". */
export function jobLine({ task_id, state, outcome, reused, error, duration_ms }: BatchEntry, position: string): string {
  if (state === "running") return `${" ".repeat(position.length + 2)} started  ${task_id}`;
  const took = reused ? "had finished before" : `${((duration_ms ?? 0) / 1000).toFixed(1)} s`;
  return `[${position}] ${state.padEnd(8)} ${task_id}: ${error ? error.message : `${outcome} (${took})`}`;
}

/** Jobs that met the same error are told together. */
function causes(title: string, jobs: readonly BatchEntry[]): string[] {
  const groups = [...groupBy(jobs, ({ error }) => error?.message ?? "").values()];
  const lines = groups.slice(0, SHOWN_CAUSES).flatMap((same) => {
    const names = same.slice(0, SHOWN_JOBS).map(({ task_id, line }) => `${task_id} (line ${line})`);
    const { code, message, hint = "" } = same[0].error ?? {};
    const more = same.length > SHOWN_JOBS ? ` and ${same.length - SHOWN_JOBS} more` : "";
    const remedy =
      code === "run-differs" ? "Give the job another task_id, or fresh: true to move the old folder aside." : hint;
    return [`  ${names.join(", ")}${more}`, `    ${message}`, `    ${remedy}`];
  });
  if (groups.length > SHOWN_CAUSES) lines.push("  The summary has the others.");
  return jobs.length > 0 ? ["", title, ...lines] : [];
}

function nextStep({ state, totals }: BatchSummary, onWorkers: boolean, fresh: boolean): string[] {
  const again = `the same command${fresh ? ", without fresh," : ""} again`;
  if (state === "detached") return ['"research worker" runs them. Run this without --detach to wait for the results.'];
  if (state === "interrupted" && onWorkers)
    return [`Interrupted. Queued jobs go on at the workers; run ${again} to wait for them.`];
  if (state === "interrupted") return [`Interrupted. Run ${again} to go on from where each job stopped.`];
  if (totals.finished === totals.jobs) return [];
  return [`When that is mended, run ${again}: finished jobs are kept, and the others go on from where they stopped.`];
}

/** A file of one job, as a plan is, ends as the run itself would. */
function onlyAnswer([job, ...others]: readonly BatchEntry[]): string[] {
  if (!job?.answer || !job.folder || job.workflow !== "research" || others.length > 0) return [];
  return [job.answer, "", `Report:  ${join(shownPath(job.folder), "final_report.md")}`];
}

export function closingLines(
  summary: BatchSummary,
  { out, summaryPath, onWorkers, fresh }: { out: string; summaryPath: string; onWorkers: boolean; fresh: boolean },
): string[] {
  const { totals, jobs } = summary;
  const troubled = (wanted: string) =>
    jobs.filter(({ state, error }) => state === wanted && error?.code !== "interrupted");
  const counted = (counts: [number, string][]) =>
    counts.flatMap(([count, label]) => (count > 0 ? `${count.toLocaleString("en")} ${label}` : [])).join(", ");
  const violated = jobs.filter(({ outcome }) => outcome === "violation").length;
  const within = counted([
    [totals.reused, "from before"],
    [totals.negative - violated, "with too little evidence"],
    [violated, "with a violation"],
  ]);
  const states = counted([
    [totals.finished, within ? `finished (${within})` : "finished"],
    [totals.paused, "paused"],
    [totals.failed, "failed"],
    [totals.waiting, "queued"],
  ]);
  const cost = costInWords(totals.cost);
  return [
    ...causes("Failed:", troubled("failed")),
    ...causes("Paused:", troubled("paused")),
    "",
    ...onlyAnswer(jobs),
    `Jobs:    ${states}`,
    ...(totals.cost === 0 ? [] : [`Cost:    ${cost}, earlier work on these jobs included`]),
    `Runs:    ${onWorkers ? 'in the database; "research runs export ID" writes the folder of one' : shownPath(out)}`,
    `Summary: ${shownPath(summaryPath)}`,
    ...nextStep(summary, onWorkers, fresh),
  ];
}
