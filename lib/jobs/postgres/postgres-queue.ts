import { isDeepStrictEqual } from "node:util";
import { JOBS_FORMAT_VERSION, type Job, type JobOutcome } from "../../../schemas/jobs.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { type Database, openDatabase, type Queries } from "../../platform/storage/postgres.js";
import { resolveTaskId } from "../../runs/task-id.js";
import { cancelled, stoppedBy } from "../job-outcome.js";
import type { JobQueue, JobStatus } from "../job-queue.js";
import { ENDING } from "./job-events.js";
import { JobWatcher, type WatchOptions } from "./job-watcher.js";
import { removeStoredRun } from "./stored-folders.js";
import { assertReadableJob } from "./tables.js";
import { migrateQueue, newTicket } from "./tickets.js";

interface Row {
  format_version: number;
  state: JobStatus["state"];
  outcome: string | null;
  finished_job: string | null;
  finished_outcome: string | null;
}

async function rowOf(queries: Queries, taskId: string, lock: "FOR UPDATE" | "" = ""): Promise<Row | undefined> {
  const [row] = await queries.query<Row>(
    `SELECT format_version, state, outcome, finished_job, finished_outcome FROM research.jobs WHERE task_id = $1 ${lock}`,
    [taskId],
  );
  if (row) assertReadableJob(taskId, row.format_version);
  return row;
}

function reused(text: string): JobOutcome {
  const outcome = JSON.parse(text) as JobOutcome;
  const { result } = outcome;
  return {
    ...outcome,
    reused: true,
    duration_ms: 0,
    result: result && "reused" in result ? { ...result, reused: true } : result,
  };
}

/** False if the job was under way. One that differs from its finished run is queued, for the workflow to judge. */
async function enqueue(queries: Queries, { settings: { out: _, ...settings }, ...rest }: Job): Promise<boolean> {
  const values = [rest.task_id, JSON.stringify({ ...rest, settings })] as const;
  await queries.query(
    `INSERT INTO research.jobs (task_id, job, format_version, state) VALUES ($1, $2, ${JOBS_FORMAT_VERSION}, 'ended')
     ON CONFLICT (task_id) DO UPDATE SET state = jobs.state`,
    values,
  );
  const row = await rowOf(queries, rest.task_id);
  if (row?.state !== "ended") return false;
  if (row.finished_outcome && isDeepStrictEqual(JSON.parse(row.finished_job ?? "null"), JSON.parse(values[1])))
    await queries.query(
      `UPDATE research.jobs SET job = $2, outcome = $3, past_events = past_events || events, events = '{}'
       WHERE task_id = $1`,
      [...values, JSON.stringify(reused(row.finished_outcome))],
    );
  else
    await queries.query(
      `UPDATE research.jobs SET job = $2, state = 'queued', ticket = ${newTicket()}, token = NULL, lapses = 0,
         cancelled = false, past_events = past_events || events || $3::text[], events = '{}' WHERE task_id = $1`,
      [...values, row.outcome ? [ENDING] : []],
    );
  return true;
}

/** A running job's worker sees the mark at its next heartbeat. */
async function cancel(queries: Queries, task_id: string): Promise<void> {
  const row = await rowOf(queries, task_id, "FOR UPDATE");
  if (row?.state === "running")
    await queries.query("UPDATE research.jobs SET cancelled = true WHERE task_id = $1", [task_id]);
  if (row?.state === "queued")
    await queries.query("UPDATE research.jobs SET state = 'ended', outcome = $2 WHERE task_id = $1", [
      task_id,
      JSON.stringify(stoppedBy(cancelled(), { ...JSON.parse(row.outcome ?? "{}"), task_id })),
    ]);
}

/** The queue in a database that is migrated. Closing it leaves the database open. */
export function postgresQueue(database: Database, emit: Runtime["emit"], onEvent?: WatchOptions["onEvent"]): JobQueue {
  let hasWarned = false;
  async function warnIfUnattended(): Promise<void> {
    if (hasWarned) return;
    const unattended = await database.query(
      `SELECT WHERE NOT EXISTS (SELECT FROM research.workers WHERE alive_until > now())
       AND EXISTS (SELECT FROM research.jobs WHERE state <> 'ended')`,
    );
    if (hasWarned || unattended.length === 0) return;
    hasWarned = true;
    const message = 'Jobs are waiting and no worker is running. Start "research worker" with the same database.';
    emit({ type: "notice", message });
  }
  const watcher = new JobWatcher(database, { onEvent, stillWaiting: warnIfUnattended });

  return {
    async add(job) {
      resolveTaskId(job.task_id, "");
      if (await database.transaction((queries) => enqueue(queries, job))) watcher.forget(job.task_id);
      // Whoever waits for the job hears of a lost queue from `ended`.
      if (onEvent) watcher.ended(job.task_id).catch(() => {});
      await warnIfUnattended();
    },
    async status(taskId) {
      const row = await rowOf(database, taskId);
      if (row?.state === "ended") return { state: "ended", outcome: JSON.parse(row.outcome ?? "") };
      return row && { state: row.state };
    },
    ended: (taskId, signal) => watcher.ended(taskId, signal),
    cancel: (taskId) => database.transaction((queries) => cancel(queries, taskId)),
    forget: (taskId) => watcher.release(taskId),
    async remove(taskId) {
      await database.transaction((queries) => removeStoredRun(queries, taskId));
      watcher.forget(taskId);
    },
    close: async () => watcher.close(),
  };
}

export async function openPostgresQueue(runtime: Runtime, onEvent?: WatchOptions["onEvent"]): Promise<JobQueue> {
  const database = openDatabase(runtime);
  await migrateQueue(database).catch(async (error) => {
    await database.close();
    throw error;
  });
  const queue = postgresQueue(database, runtime.emit, onEvent);
  return { ...queue, close: () => queue.close().finally(database.close) };
}
