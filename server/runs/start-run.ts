import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { sha256 } from "../../lib/platform/hash.js";
import { inKeyOrder } from "../../lib/platform/json.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { schemaProblem } from "../../lib/platform/validation.js";
import { IdempotencyKey, type RunBody, type RunDetail } from "../../schemas/api/runs.js";
import { callerJob } from "../callers/caller-job.js";

const HASH_CHARACTERS = 20;

/** The id follows from the request alone, so that every server finds the run without a list of keys. */
function taskIdOf(key: string, body: RunBody): string {
  if (schemaProblem(IdempotencyKey, key))
    throw new ResearchError("input-invalid", "Idempotency-Key is empty or too long.", {
      hint: "Send a random value of up to 255 characters, and the same one when you repeat the request.",
    });
  return `run-${sha256(JSON.stringify([key, body], inKeyOrder)).slice(0, HASH_CHARACTERS)}`;
}

/** A request with a `taskId` can be repeated as it is, and needs no key. */
export async function startRun(
  desk: RunDesk,
  body: RunBody,
  key: string | undefined,
  runtime: Runtime,
): Promise<RunDetail> {
  if (key === undefined || body.taskId !== undefined) return desk.start(await callerJob(body, runtime));
  const taskId = taskIdOf(key, body);
  // A repeat is not checked again, since its sources may have changed by now.
  return (await desk.find(taskId)) ?? desk.start(await callerJob({ ...body, taskId }, runtime), { mayBeRepeat: true });
}
