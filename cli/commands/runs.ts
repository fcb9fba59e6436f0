import { listRuns, type RunListing } from "../../lib/runs/list-runs.js";
import { oneLine } from "../../lib/text/terms.js";
import type { Flags } from "../options.js";
import { printResult } from "../output.js";
import { loadSettings } from "../settings.js";

function stateOf({ state, outcome, counts, problem, review_of }: RunListing): string {
  const tally = Object.entries(counts ?? {}).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  return {
    finished: `finished, ${outcome}: ${tally.join(", ") || "no claims"}${review_of ? ` (a review of ${review_of})` : ""}`,
    running: "running",
    stopped: "paused or interrupted: run it again with this --task-id to resume",
    damaged: `damaged: ${problem}`,
    newer_format: "of a newer format: use a newer version of the program",
  }[state];
}

export async function runs(flags: Flags): Promise<number> {
  const { out } = (await loadSettings(flags)).settings;
  const found = await listRuns(out);
  const lines = found.flatMap((run) => [
    `${run.created_at.slice(0, 16).replace("T", " ")}Z  ${oneLine(run.task_id)}  ${oneLine(stateOf(run))}`,
    ...(run.goal ? [`    ${oneLine([run.goal, run.focus].filter(Boolean).join(" · "))}`] : []),
  ]);
  printResult(found, found.length > 0 ? lines : [`There are no runs in ${out}.`], flags);
  return 0;
}
