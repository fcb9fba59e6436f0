import { chosenSettings } from "../lib/jobs/job-id.js";
import { shelfMethods } from "../lib/jobs/shelves/shelf-methods.js";
import { namesIn } from "../lib/platform/files/files.js";
import { answerCalls } from "../lib/platform/processes/answer-calls.js";
import type { Runtime } from "../lib/platform/runtime/runtime.js";
import { machineSettings, resolveSettings } from "../lib/platform/settings/resolve-settings.js";
import { findSameAnswer } from "../lib/results/answers/answer-folder.js";
import { withDefaultSources } from "../lib/retrieval/sources/default-sources.js";
import { findSameRun } from "../lib/runs/run-folder.js";
import type { Job } from "../schemas/jobs.js";
import { openJobRequest } from "./research/open-request.js";
import { checkTableRequest, tableRequestOf } from "./research/table-request.js";
import { checkVerifyRequest } from "./research/verify-request.js";

async function assertSameQuestion(folder: string, job: Job, machine: Runtime): Promise<unknown> {
  if ((await namesIn(folder)).length === 0) return;
  if (job.workflow === "ask")
    return findSameAnswer(folder, String(job.input.question), chosenSettings("ask", job.settings));
  const settings = resolveSettings([
    { origin: "the settings", values: { ...machineSettings(machine.settings), ...job.settings } },
  ]);
  const quiet = { ...machine, settings, emit: () => {} };
  const request = { ...job.input, taskId: job.task_id };
  if (job.workflow === "research") return findSameRun(folder, (await openJobRequest(request, quiet)).checked.asked);
  const runtime = await withDefaultSources(quiet, job.input);
  const { asked } =
    job.workflow === "table"
      ? await checkTableRequest(tableRequestOf(job), runtime)
      : await checkVerifyRequest(request, runtime);
  return findSameRun(folder, asked);
}

answerCalls((runtime) => shelfMethods(runtime, assertSameQuestion));
