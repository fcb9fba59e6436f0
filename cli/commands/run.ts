import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { counted, tally } from "../../lib/text/counted.js";
import { ResearchOrchestrator } from "../../workflows/research/orchestrator.js";
import type { ResearchRequest } from "../../workflows/research/request.js";
import type { ResearchResult } from "../../workflows/research/result.js";
import type { FlagsOf } from "../definitions/definition.js";
import type { Flags } from "../definitions/options.js";
import type { RUN } from "../definitions/run.js";
import { costInWords } from "../output/cost.js";
import { openDebugOutput } from "../output/debug.js";
import { printResult, shownPath } from "../output/print.js";
import { Progress } from "../output/progress.js";
import { findRun } from "../setup/find-run.js";
import { unusedKeyHints } from "../setup/key-hints.js";
import { loadSettings } from "../setup/settings.js";

/** Nothing for a run that turned to no chat model and paid no service. */
function spending({
  model_calls = 0,
  input_tokens = 0,
  output_tokens = 0,
  cost,
  fallbacks = 0,
  charges = [],
}: ResearchResult["usage"]) {
  const parts = charges.map(({ service, requests }) => `${counted(requests, "request")} to ${service}`).join(", ");
  const costLine = `Cost:    ${costInWords(cost)}${parts && `, with ${parts}`}`;
  if (model_calls + fallbacks === 0) return parts ? [costLine] : [];
  const tokens = `${input_tokens.toLocaleString("en")} tokens in and ${output_tokens.toLocaleString("en")} out`;
  return [
    `Model:   ${counted(model_calls, "call")}, ${tokens}; ${counted(fallbacks, "step")} fell back to the local engine`,
    costLine,
  ];
}

function answerLines({ outcome, stop_reason, answer, counts, usage }: ResearchResult): string[] {
  return [
    answer,
    "",
    `Claims:  ${tally(counts) || "none"}`,
    `Outcome: ${outcome} (${stop_reason}) after ${usage.searches} searches; the folder passed its audit`,
  ];
}

function summarise(result: ResearchResult, found: readonly string[]): string[] {
  const { task_id, folder, reused, usage, changes, sources_down } = result;
  const shown = shownPath(folder);
  return [
    ...(reused ? [`The run ${task_id} had already finished, and is unchanged. Add --fresh to run it anew.`] : []),
    "",
    ...found,
    ...(sources_down ? [`Down:    ${sources_down.join(", ")}; the answer rests on the other sources`] : []),
    ...spending(usage),
    `Report:  ${join(shown, "final_report.md")}`,
    ...(existsSync(join(folder, "final_report.html")) ? [`         ${join(shown, "final_report.html")}`] : []),
    ...(changes ? [`Changes: ${join(shown, "changes.md")} (${changes.changed ? "there is news" : "no news"})`] : []),
  ];
}

/** Shows a run's progress and result, and returns the exit code. `gain` is what an unused key would bring. */
export async function conduct<Result extends ResearchResult>(
  flags: Flags,
  gain: string,
  start: (orchestrator: ResearchOrchestrator) => Promise<Result>,
  linesOf: (result: Result) => string[] | Promise<string[]> = answerLines,
): Promise<number> {
  const progress = new Progress(process.stderr, !!(flags.quiet || flags.json));
  const given = await loadSettings(flags);
  const debug = openDebugOutput(flags, given, progress);
  for (const hint of unusedKeyHints(flags, given, gain)) progress.line(`Note: ${hint}`);
  const orchestrator = new ResearchOrchestrator({
    ...given,
    onEvent(event) {
      progress.show(event);
      debug?.show(event);
    },
  });
  const result = await start(orchestrator).finally(() => {
    progress.clear();
    debug?.end();
  });
  printResult(result, summarise(result, await linesOf(result)), flags);
  return result.outcome === "insufficient" ? 3 : 0;
}

/** A run that is gone is no error yet: one that has begun has kept what it needs of it. */
export async function previousOf(flags: Flags, previous: string | undefined): Promise<string | undefined> {
  if (!previous) return previous;
  const { out } = (await loadSettings(flags)).settings;
  return findRun(previous, flags).catch(() => (basename(previous) === previous ? join(out, previous) : previous));
}

async function printPlan(flags: Flags, request: ResearchRequest): Promise<number> {
  const progress = new Progress(process.stderr, !!(flags.quiet || flags.json));
  const orchestrator = new ResearchOrchestrator({ ...(await loadSettings(flags)), onEvent: progress.show });
  const { file, ...result } = await orchestrator.plan(request).finally(() => progress.clear());
  printResult(result, [file.trimEnd()], flags);
  return 0;
}

export async function run(flags: FlagsOf<typeof RUN>, signal: AbortSignal): Promise<number> {
  const { goal, focus, fresh, "task-id": taskId } = flags;
  const [previous, follow] = [await previousOf(flags, flags.previous), await previousOf(flags, flags.follow)];
  const request = { goal, focus, taskId, fresh, previous, follow, signal };
  if (flags.plan) return printPlan(flags, request);
  return conduct(flags, "a chat model's reading and a written brief", (orchestrator) => orchestrator.run(request));
}
