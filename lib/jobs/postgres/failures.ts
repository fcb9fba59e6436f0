import type { JobOutcome } from "../../../schemas/jobs.js";
import { messageOf, ResearchError } from "../../errors.js";

/** The journal never records this code, so a fault of the database cannot pass for the outcome of a call. */
export const databaseFailed = (doing: string, cause: unknown) =>
  new ResearchError("database-down", `The database failed while ${doing}: ${messageOf(cause)}`, {
    hint: "See the database's log, then add the job again: it goes on from its journal.",
    cause,
  });

export const leaseLost = (taskId: string) =>
  new ResearchError("lease-lost", `This worker no longer holds the job ${taskId}.`, {
    hint: "Another worker goes on with it. This one has stopped without writing more.",
  });

export const cancelled = () =>
  new ResearchError("interrupted", "The job was cancelled.", { hint: "Add it again to go on from its journal." });

/** The outcome of a job that something other than its own run has ended. */
export function stoppedBy(
  { code, message, hint, exitCode }: ResearchError,
  { task_id, cost = 0, duration_ms = 0 }: Pick<JobOutcome, "task_id"> & Partial<JobOutcome>,
): JobOutcome {
  const blank = { negative: false, reused: false, folder: null, answer: null, result: null, changes: null };
  const state = [4, 130].includes(exitCode) ? "paused" : "failed";
  return { task_id, state, ...blank, cost, error: { code, message, hint }, duration_ms };
}
