import { ResearchError } from "../lib/errors.js";
import { type RunHost, withRuntime } from "../lib/runs/runtime.js";
import { machineSettings, resolveSettings } from "../lib/settings/resolve-settings.js";
import { withDefaultSources } from "../lib/sources/default-sources.js";
import type { Job, JobOutcome } from "../schemas/jobs.js";
import { openLocalAdapters } from "./research/adapters.js";
import { checkRequest, type ResearchRequest } from "./research/request.js";
import { runResearch } from "./research/run-research.js";

/** Never throws: a failure is an outcome. A job that finishes leaves a folder named by its task id in `out`. */
export async function runJob(job: Job, host: RunHost): Promise<JobOutcome> {
  const started = performance.now();
  const blank = { negative: false, reused: false, folder: null, answer: null, result: null, changes: null, cost: 0 };
  const ending = () => ({ task_id: job.task_id, duration_ms: Math.round(performance.now() - started) });
  try {
    const settings = resolveSettings([
      { origin: "the settings", values: machineSettings(host.settings) },
      { origin: `the job ${job.task_id}`, values: job.settings },
    ]);
    const result = await withRuntime({ ...host, settings }, async (given) => {
      const runtime = await withDefaultSources(given);
      const request = { ...job.input, taskId: job.task_id } as ResearchRequest;
      return runResearch(checkRequest(request, runtime.settings), false, runtime, openLocalAdapters);
    });
    const { outcome, reused, folder, answer, usage } = result;
    const found = { negative: outcome === "insufficient", reused, folder, answer, cost: usage.cost };
    return { ...blank, ...ending(), ...found, state: "finished", result: { ...result }, error: null };
  } catch (cause) {
    const { code, message, hint, exitCode } = ResearchError.from(cause);
    const state = [4, 130].includes(exitCode) ? "paused" : "failed";
    return { ...blank, ...ending(), state, error: { code, message, hint } };
  }
}
