import { join, sep } from "node:path";
import type { Job, JobOutcome } from "../../../schemas/jobs.js";
import { messageOf, ResearchError } from "../../platform/errors.js";
import type { RunHost } from "../../platform/runtime/runtime.js";
import type { Database } from "../../platform/storage/postgres.js";
import { isTaskId, resolveTaskId } from "../../runs/task-id.js";
import { cancelled, stoppedBy } from "../job-outcome.js";
import { databaseJournal } from "./database-journal.js";
import { databaseFailed } from "./failures.js";
import { eventKeeper } from "./job-events.js";
import { type Claim, endJob, handBack } from "./leases.js";
import { removeScratch } from "./scratch-folders.js";
import { setJournalAside } from "./set-journal-aside.js";
import { type Files, readFiles, readStoredFiles, removeUnnamedBodies, writeFiles } from "./stored-folders.js";
import { assertReadableJob } from "./tables.js";

const MOST_LAPSES = 4;

/** Runs a job to its outcome in the `out` of its settings, and never throws. */
export type WorkerRunner = (
  job: Job,
  host: Pick<RunHost, "signal" | "onEvent" | "keepJournal" | "setJournalAside">,
) => Promise<JobOutcome>;

export interface Workplace {
  database: Database;
  scratch: string;
  run: WorkerRunner;
  log(line: string): void;
}

/** What a job is stopped with when its worker is: it goes back to the queue. Any other reason is the job's ending. */
export const WORKER_STOPS = Symbol("the worker stops");

const killsWorkers = ({ lapses }: Claim) =>
  new ResearchError("job-abandoned", `${lapses} workers died or froze while they ran this job.`, {
    hint: "See the workers' logs: the job may need more memory than they have. Add it again to go on from its journal.",
  });

/** Gives the number of lines in the run's journal. */
async function restore(database: Database, taskId: string, out: string): Promise<number> {
  const folder = join(out, resolveTaskId(taskId, ""));
  const files = await readStoredFiles(database, taskId).catch((cause) => {
    throw cause instanceof ResearchError ? cause : databaseFailed(`reading the run ${taskId}`, cause);
  });
  await writeFiles(folder, files);
  return (files.get("journal.jsonl")?.toString("latin1") ?? "").split("\n").length - 1;
}

/** A scratch folder means nothing to whoever reads the outcome. */
function withoutFolder({ result, error, ...outcome }: JobOutcome, out: string): JobOutcome {
  return {
    ...outcome,
    folder: null,
    result: result && "folder" in result ? { ...result, folder: null } : result,
    error: error && { ...error, message: error.message.replaceAll(out + sep, "").replaceAll(out, "the database") },
  };
}

async function work({ database, run, log }: Workplace, claim: Claim, out: string, stop: AbortController) {
  const { task_id } = claim;
  assertReadableJob(task_id, claim.format_version);
  // Even its journal is too much for a worker.
  if (claim.lapses > MOST_LAPSES) throw killsWorkers(claim);
  // A run that is stopped before it starts does nothing, but says what its journal has cost.
  if (claim.lapses === MOST_LAPSES) stop.abort(killsWorkers(claim));
  if (claim.cancelled) stop.abort(cancelled());
  const job = JSON.parse(claim.job) as Job;
  let linesBefore = await restore(database, task_id, out);
  for (const earlier of new Set([job.previous ?? job.baseline, job.input.follow]))
    if (typeof earlier === "string" && isTaskId(earlier)) await restore(database, earlier, out);
  const events = eventKeeper(database, claim, (error) => log(`${task_id}: an event was not kept: ${messageOf(error)}`));
  const onFault = (fault: ResearchError) => stop.abort(fault);
  const outcome = await run(
    { ...job, settings: { ...job.settings, out } },
    {
      signal: stop.signal,
      onEvent: events.keep,
      keepJournal: (inFolder) => databaseJournal(database, claim, inFolder, { linesBefore, onFault }),
      async setJournalAside() {
        const aside = await setJournalAside(database, claim);
        linesBefore = 0;
        log(`${task_id}: starts again, and its journal from an earlier version is kept as ${aside}`);
        return aside;
      },
    },
  );
  await events.settled();
  const files = outcome.state === "finished" ? await readFiles(join(out, task_id)) : undefined;
  return { outcome, files };
}

/** Gives the outcome that was stored, or undefined if the lease is lost. */
async function conclude(database: Database, claim: Claim, outcome: JobOutcome, files: Files | undefined) {
  try {
    return (await endJob(database, claim, outcome, files)) ? outcome : undefined;
  } catch (cause) {
    if (!files) throw cause;
    const paused = stoppedBy(databaseFailed(`storing the run ${claim.task_id}`, cause), outcome);
    return (await endJob(database, claim, paused)) ? paused : undefined;
  }
}

/** Takes a claimed job to its outcome, or back to the queue. If this throws, the lease runs out and so does the rest. */
export async function runClaim(place: Workplace, claim: Claim, stop: AbortController): Promise<void> {
  const { database, log } = place;
  const { task_id, token } = claim;
  const out = join(place.scratch, token);
  log(`${task_id}: ${claim.lapses > 0 ? "taken over" : "started"}`);
  try {
    const { outcome, files } = await work(place, claim, out, stop).catch((error) => ({
      outcome: stoppedBy(ResearchError.from(error), { task_id }),
      files: undefined,
    }));
    const reason: unknown = files ? undefined : stop.signal.reason;
    const ending = withoutFolder(reason instanceof ResearchError ? stoppedBy(reason, outcome) : outcome, out);
    if (reason === WORKER_STOPS) {
      await handBack(database, claim, { sofar: ending });
      return log(`${task_id}: handed back`);
    }
    const stored = await conclude(database, claim, ending, files);
    if (!stored) return log(`${task_id}: lost to another worker, so nothing more was written`);
    if (files)
      await removeUnnamedBodies(database).catch((cause) =>
        log(`${task_id}: unused texts are kept for now: ${messageOf(cause)}`),
      );
    const { state, error, duration_ms } = stored;
    log(`${task_id}: ${state} after ${(duration_ms / 1000).toFixed(1)} s${error ? `: ${error.message}` : ""}`);
  } finally {
    await removeScratch(out);
  }
}
