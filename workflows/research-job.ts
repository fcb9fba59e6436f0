import { resolve } from "node:path";
import { journalCost } from "../lib/jobs/journal-cost.js";
import type { Runtime } from "../lib/runs/runtime.js";
import { resolveTaskId } from "../lib/runs/task-id.js";
import { withDefaultSources } from "../lib/sources/default-sources.js";
import type { Finding, JobWork } from "./job-work.js";
import { openLocalAdapters } from "./research/adapters.js";
import { checkRequest, type ResearchRequest } from "./research/request.js";
import type { ResearchResult } from "./research/result.js";
import { runResearch } from "./research/run-research.js";
import { openVerifyAdapters } from "./research/verify-adapters.js";
import { checkVerifyRequest, type VerifyRequest } from "./research/verify-request.js";

async function findingOf(result: ResearchResult, { settings }: Runtime): Promise<Finding> {
  const { outcome, reused, answer, changes = null, folder } = result;
  const cost = settings.engine === "local" ? 0 : await journalCost(folder, settings.prices);
  return { negative: outcome === "insufficient", reused, answer, changes, cost, result: { ...result } };
}

export const researchJob: JobWork = async (job, _, given) => {
  const runtime = await withDefaultSources(given);
  const previous = job.previous && resolve(runtime.settings.out, resolveTaskId(job.previous, ""));
  const request = { ...job.input, taskId: job.task_id, previous } as ResearchRequest;
  return findingOf(
    await runResearch(checkRequest(request, runtime.settings), false, runtime, openLocalAdapters),
    runtime,
  );
};

export const verifyJob: JobWork = async ({ input, task_id }, _, given) => {
  const runtime = await withDefaultSources(given);
  const request = { ...input, claimsFile: input.claims_file, taskId: task_id } as VerifyRequest;
  return findingOf(
    await runResearch(await checkVerifyRequest(request, runtime), false, runtime, openVerifyAdapters),
    runtime,
  );
};
