import { checkJob } from "../../lib/jobs/check-job.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { utcToday } from "../../lib/platform/time.js";
import { isTaskId, resolveTaskId } from "../../lib/runs/task-id.js";
import type { RunBody } from "../../schemas/api/runs.js";
import type { Job } from "../../schemas/jobs.js";
import { checkProfile } from "../../workflows/job-profile.js";
import { assertRunnable } from "./assert-runnable.js";
import { checkCallerSources, distrusting } from "./caller-sources.js";

/** File systems take 255 bytes in a name, and some names add to the id. */
const MAX_ID_BYTES = 220;

function taskIdOf(given: string | undefined): string {
  const hint = "Use up to 80 letters, digits, dots, hyphens and underscores, starting with a letter or digit.";
  try {
    const id = resolveTaskId(given, utcToday());
    if (Buffer.byteLength(id) <= MAX_ID_BYTES) return id;
  } catch {
    // Its hint is for the command line.
  }
  throw new ResearchError("input-invalid", `${JSON.stringify(given?.slice(0, 100))} cannot be a task id.`, { hint });
}

/** In a caller's words, which know no flag and no job file. */
function refuse(cause: unknown): never {
  const { code, message, hint } = ResearchError.from(cause);
  const told = message.replace(/--(since|until|match)/g, "$1").replace(" in this job", "");
  const remedy = /--\w|^docs\//.test(hint) ? "Correct it." : hint.replace(", or remove the job", "");
  throw new ResearchError(code === "input-too-large" ? "input-invalid" : code, told, { hint: remedy });
}

/**
 * The job that a caller of the API or of MCP asks for. Without `sources` it reads the operator's, and without `taskId`
 * it is a new run.
 */
export async function callerJob(body: RunBody, runtime: Runtime): Promise<Job> {
  const { settings } = runtime;
  // Each is named, since any other key of a row is a setting, and claims in a string may be a file's name.
  const { workflow, goal, focus, follow, plan, question, each, match, depth, length, risk, lang, since, until } = body;
  const { document } = body;
  const claims = body.claims && [body.claims].flat();
  const questions = body.questions && [body.questions].flat();
  const task_id = taskIdOf(body.taskId);
  const sources = await checkCallerSources([body.sources ?? []].flat(), runtime);
  if (follow !== undefined && !isTaskId(follow))
    throw new ResearchError("input-invalid", '"follow" is not the id of a run.', {
      hint: "Give its runId. Never a path.",
    });
  if (workflow === "verify" && !claims?.length && !document)
    throw new ResearchError("input-invalid", "There is nothing to verify.", {
      hint: 'Give a list of "claims", or a "document".',
    });
  if (workflow === "table" && !(each?.length && (question || questions?.length)))
    throw new ResearchError("input-invalid", "A table needs its columns and its rows.", {
      hint: 'Give a list of "questions", and as "each" either "document" or a list of names.',
    });
  const row = {
    workflow,
    task_id,
    goal,
    focus,
    follow,
    plan,
    claims,
    document,
    question,
    questions,
    each,
    match,
    depth,
    length,
    risk,
    lang,
    since,
    until,
  };
  const job = await checkJob(
    { ...row, ...(sources.length > 0 && { sources }) },
    { place: "The request", folder: ".", settings, onWorkers: true, checkProfile },
  ).catch(refuse);
  await assertRunnable(job, runtime).catch(refuse);
  return distrusting(job, settings);
}
