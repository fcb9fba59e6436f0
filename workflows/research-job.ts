import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { journalCost } from "../lib/jobs/journal-cost.js";
import { sha256 } from "../lib/platform/hash.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import { openFinishedRun } from "../lib/results/audit/open-finished-run.js";
import { withDefaultSources } from "../lib/retrieval/sources/default-sources.js";
import { isFinished } from "../lib/runs/run-folder.js";
import { resolveTaskId } from "../lib/runs/task-id.js";
import type { Job } from "../schemas/jobs.js";
import { anyRoleUsesChat } from "../schemas/settings/role-engines.js";
import type { Finding, JobWork } from "./job-work.js";
import { openLocalAdapters } from "./research/adapters.js";
import { openJobRequest } from "./research/open-request.js";
import type { ResearchResult } from "./research/result.js";
import { runResearch } from "./research/run-research.js";
import { runTable } from "./research/run-table.js";
import { tableRequestOf } from "./research/table-request.js";
import { openVerifyAdapters } from "./research/verify-adapters.js";
import { checkVerifyRequest, type VerifyRequest } from "./research/verify-request.js";

async function findingOf(result: ResearchResult, { settings }: Runtime): Promise<Finding> {
  const { outcome, reused, answer, changes = null, folder } = result;
  const cost = anyRoleUsesChat(settings) ? await journalCost(folder, settings.prices) : result.usage.cost;
  return { negative: outcome === "insufficient", reused, answer, changes, cost, result: { ...result } };
}

const placesOf = ({ task_id, previous }: Job, { settings }: Runtime) => ({
  taskId: task_id,
  previous: previous && resolve(settings.out, resolveTaskId(previous, "")),
});

const RESULT_OF_LEAN = { supports: "correct", refutes: "wrong", mixed: "disputed", none: "not_found" } as const;

/** Schedules keep this hash, so a result is in it only where the lean does not give it. */
async function verdictsHash(folder: string): Promise<string> {
  const claims = (await openFinishedRun(folder))["verified_claims.jsonl"];
  return sha256(
    claims
      .map(({ claim_id, status, lean, result = RESULT_OF_LEAN[lean] }) =>
        [claim_id, status, lean, ...(result === RESULT_OF_LEAN[lean] ? [] : [result])].join(" "),
      )
      .sort()
      .join(),
  );
}

export const researchJob: JobWork = async (job, _, given) => {
  const { checked, runtime } = await openJobRequest({ ...job.input, ...placesOf(job, given) }, given);
  return findingOf(await runResearch(checked, false, runtime, openLocalAdapters), runtime);
};

export const verifyJob: JobWork = async (job, _, given) => {
  const runtime = await withDefaultSources(given, job.input);
  const request = { ...job.input, claimsFile: job.input.claims_file, ...placesOf(job, runtime) } as VerifyRequest;
  const result = await runResearch(await checkVerifyRequest(request, runtime), false, runtime, openVerifyAdapters);
  return { ...(await findingOf(result, runtime)), verdicts_sha256: await verdictsHash(result.folder) };
};

/** A job that is added again after it has finished finds its own file, and leaves it. */
export const tableJob: JobWork = async (job, { folder }, given) => {
  const runtime = await withDefaultSources(given);
  const { output, ...request } = tableRequestOf(job);
  const isSaved = output !== undefined && isFinished(folder) && existsSync(output);
  const result = await runTable({ ...request, output: isSaved ? undefined : output }, runtime);
  const answers = result.table.rows.map(({ name, cells }) => [
    name,
    cells.map(({ verdict, short }) => verdict ?? short),
  ]);
  return { ...(await findingOf(result, runtime)), verdicts_sha256: sha256(JSON.stringify(answers)) };
};
