import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { machineSettings, withLayer } from "../../lib/platform/settings/resolve-settings.js";
import { hasDatabase } from "../../lib/platform/storage/database-url.js";
import { withDefaultSources } from "../../lib/retrieval/sources/default-sources.js";
import type { Job } from "../../schemas/jobs.js";

/** Makes the checks with which the run will begin, so that no request is accepted that can only fail. */
export async function assertRunnable(job: Job, machine: Runtime): Promise<void> {
  const { workflow, input } = job;
  if (workflow === "ask") return;
  const settings = withLayer(machineSettings(machine.settings), "the request", job.settings);
  const quiet = { ...machine, settings, emit() {} };
  if (input.follow !== undefined) {
    const { planIn } = await import("../../workflows/research/open-request.js");
    return void planIn(input);
  }
  const runtime = await withDefaultSources(quiet, input);
  // With a database, the default sources are those of whichever worker takes the job.
  if (settings.sources.length === 0 && hasDatabase(machine.env) && !settings.offline) return;
  if (runtime.settings.sources.length === 0)
    throw new ResearchError("source-missing", "The request names no source, and the server has none of its own.", {
      hint: 'Upload a document, and name its library in "sources".',
    });
  const request = { ...input, taskId: job.task_id };
  if (workflow === "table") {
    const { checkTableRequest, tableRequestOf } = await import("../../workflows/research/table-request.js");
    await checkTableRequest(tableRequestOf(job), runtime);
  } else if (workflow === "verify")
    await (await import("../../workflows/research/verify-request.js")).checkVerifyRequest(request, runtime);
  else await (await import("../../workflows/research/open-request.js")).openJobRequest(request, runtime);
}
