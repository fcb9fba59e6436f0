import type { Job, JobOutcome } from "../../schemas/jobs.js";

/** How many jobs one process runs at once. */
export const DEFAULT_CONCURRENCY = 2;
export const MAX_CONCURRENCY = 64;

export type JobStatus = { state: "queued" | "running" } | { state: "ended"; outcome: JobOutcome };

/** Where jobs wait and are run: in this process, or on the workers of a database. A task id names one job. */
export interface JobQueue {
  /**
   * Returns once the job is queued, so that `status` no longer gives an earlier outcome. One that is queued or running
   * stays as it is, a finished one ends at once as `reused`, and any other goes on from its journal. A task id that
   * holds another question ends as failed with "run-differs", and the stored run is kept.
   */
  add(job: Job): Promise<void>;
  /** Undefined for a job that this queue does not know, as after a restart of the in-process one. */
  status(taskId: string): Promise<JobStatus | undefined>;
  /** Waits for a job that was added. A job's failure is an outcome; only `signal` and a lost queue reject. */
  ended(taskId: string, signal: AbortSignal): Promise<JobOutcome>;
  /** Stops a queued or running job, which ends as paused with "interrupted". */
  cancel(taskId: string): Promise<void>;
  /** Frees the memory that an ended job holds, once its outcome has been taken. Its run is kept. */
  forget(taskId: string): void;
  /** Deletes a run that is not under way, for good. */
  remove(taskId: string): Promise<void>;
  /** Interrupts the jobs that run in this process, and waits for them. Those of other processes go on. */
  close(): Promise<void>;
}
