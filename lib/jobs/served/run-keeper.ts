import { setMaxListeners } from "node:events";
import type { ResearchEvent } from "../../../schemas/events.js";
import type { Job, JobOutcome } from "../../../schemas/jobs.js";
import { ResearchError } from "../../platform/errors.js";
import { retry } from "../../platform/retry.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { Turns } from "../../platform/turns.js";
import type { JobQueue } from "../job-queue.js";
import type { ServedJobs } from "../postgres/served-jobs.js";
import { EventLog, type KeptEvent } from "./event-log.js";
import { runError } from "./run-errors.js";
import { isUnderWay, type RunRecord, type RunRecords } from "./run-records.js";

const RETRY_MS = 2_000;
const MOST_CRASHES = 10;
const BEGINS_ANEW = "Its sources or models have changed since it stopped, so the run begins anew.";

export interface Watchers {
  onEvent(taskId: string, event: ResearchEvent): void;
  /** Awaited before a job's work begins on this machine. It refuses the job by throwing. */
  onStart(taskId: string): Promise<void>;
}

export interface KeeperPorts {
  openQueue(watchers: Watchers): Promise<JobQueue>;
  /** What callers are told of an event, if anything. */
  eventOf(event: ResearchEvent): KeptEvent | undefined;
  isUnfinished(job: Job): Promise<boolean>;
  /** With a database, which then keeps the runs' events and endings in place of this server. */
  shared: ServedJobs | undefined;
}

interface LiveRun {
  record: RunRecord;
  log: EventLog;
  isRunning: boolean;
}

/** Sees every recorded run through the queue to its end, and keeps its events. */
export class RunKeeper {
  readonly live = new Map<string, LiveRun>();
  private readonly turns = new Turns();
  private readonly following = new Set<Promise<void>>();
  private readonly closing = new AbortController();
  private opening: Promise<JobQueue> | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly records: RunRecords,
    private readonly ports: KeeperPorts,
  ) {
    // Every run that waits or runs listens to it.
    setMaxListeners(0, this.closing.signal);
  }

  /** Takes up what the last server left, oldest first. */
  async recover(): Promise<void> {
    const left = [...this.records.all.values()].filter(isUnderWay);
    for (const record of left.sort((a, b) => a.created_at.localeCompare(b.created_at)))
      this.follow(record, await EventLog.open(this.records.eventsPath(record.job.task_id)));
  }

  /** Once this returns, the run will end even if the server is killed. */
  async accept(record: RunRecord): Promise<void> {
    // A run of this id whose folder was deleted may have left its events and name.
    if (record.is_new) await this.records.remove(record.job.task_id).catch(() => {});
    const log = await EventLog.open(this.records.eventsPath(record.job.task_id));
    const accepted = { ...record, events_before: log.events.length };
    await this.records.save(accepted);
    this.follow(accepted, log);
  }

  /** Also stops a job that someone else gave to the database. */
  async cancel(id: string): Promise<void> {
    const run = this.live.get(id);
    // A mark here would outlast a resume at another server.
    if (run && !(run.record.is_shared && run.record.state === "queued"))
      await this.update(run, ({ state }) => ({ state: isUnderWay(run.record) ? "cancelling" : state }));
    await (await this.queue()).cancel(id);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await (await this.opening?.catch(() => undefined))?.close();
    await Promise.all([...this.following, this.ports.shared?.close()]);
  }

  private queue(): Promise<JobQueue> {
    this.opening ??= this.ports
      .openQueue({ onEvent: (id, event) => this.hear(id, event), onStart: (id) => this.begin(id) })
      .catch((error) => {
        this.opening = undefined;
        throw error;
      });
    return this.opening;
  }

  private update(run: LiveRun, change: (record: RunRecord) => Partial<RunRecord>): Promise<void> {
    return this.turns.take(run.record.job.task_id, async () => {
      const record = { ...run.record, ...change(run.record) };
      await this.records.save(record);
      run.record = record;
    });
  }

  /** The count is raised beforehand, and cleared by any ending but a crash. */
  private async begin(id: string): Promise<void> {
    const run = this.live.get(id);
    if (!run) return;
    if (run.record.crashes >= MOST_CRASHES)
      throw runError("job-abandoned", `The server died ${MOST_CRASHES} times in a row during this run.`);
    run.isRunning = true;
    await this.update(run, ({ crashes }) => ({ crashes: crashes + 1 }));
  }

  private hear(id: string, event: ResearchEvent): void {
    const run = this.live.get(id);
    const told = this.ports.eventOf(event);
    if (!run || !told) return;
    run.isRunning = true;
    if (!this.ports.shared) run.log.add(told);
  }

  private follow(record: RunRecord, log: EventLog): void {
    const id = record.job.task_id;
    const run = { record, log, isRunning: false };
    this.live.set(id, run);
    const following = this.persist(run).finally(() => {
      this.following.delete(following);
      if (!this.closing.signal.aborted) this.live.delete(id);
    });
    this.following.add(following);
  }

  /** A database that is away, or a full disk, only delays a run. */
  private async persist(run: LiveRun): Promise<void> {
    const { signal } = this.closing;
    const waitMsAfter = (cause: unknown, retried: number) => {
      const message = `The run ${run.record.job.task_id} waits: ${ResearchError.from(cause).message}`;
      if (retried === 0 && !signal.aborted) this.runtime.emit({ type: "notice", message });
      return RETRY_MS;
    };
    try {
      signal.throwIfAborted();
      await retry(async () => this.settle(run, await this.outcomeOf(run)), { waitMsAfter, signal });
    } catch {
      // Only closing ends the attempts.
      if (run.isRunning) await this.update(run, () => ({ crashes: 0 })).catch(() => {});
    }
  }

  /** Absent for a run that was cancelled before the queue had it, or that another server has deleted. */
  private async outcomeOf(run: LiveRun, mayBeginAnew = run.record.is_own): Promise<JobOutcome | undefined> {
    const { job } = run.record;
    const { signal } = this.closing;
    const { shared } = this.ports;
    const queue = await this.queue();
    const isCancelled = () => run.record.state === "cancelling";
    const isKnown = !!(await queue.status(job.task_id));
    if (!isKnown && run.record.is_shared) return undefined;
    if (run.record.state === "accepted" || !isKnown) {
      if (isCancelled()) return undefined;
      signal.throwIfAborted();
      // Another server may have been sent the same request, and its run may have been cancelled since.
      if (!(shared && isKnown && run.record.is_new)) await queue.add(job);
      if (run.record.is_own) await shared?.markOwn(job.task_id);
      await this.update(run, ({ state }) => ({ state: state === "accepted" ? "queued" : state, is_shared: !!shared }));
    }
    if (isCancelled()) await queue.cancel(job.task_id);
    const outcome = await queue.ended(job.task_id, signal);
    if (outcome.error?.code !== "run-differs" || !mayBeginAnew || isCancelled()) return outcome;
    if (!(await this.ports.isUnfinished(job))) return outcome;
    // As when an upload reached its library while it was stopped: its journal no longer fits what it reads.
    if (shared) await shared.dropJournal(job.task_id, BEGINS_ANEW);
    else await queue.remove(job.task_id).then(() => run.log.add({ type: "notice", message: BEGINS_ANEW }));
    const anew = { events_before: run.log.events.length, is_new: false };
    await this.update(run, ({ state }) => ({ state: isCancelled() ? state : "accepted", ...anew }));
    return this.outcomeOf(run, false);
  }

  private async settle(run: LiveRun, outcome: JobOutcome | undefined): Promise<void> {
    const id = run.record.job.task_id;
    if (run.record.is_shared) return this.turns.take(id, () => this.records.remove(id));
    if (run.log.events.at(-1)?.type !== "ended" || run.log.events.length === run.record.events_before)
      run.log.add({ type: "ended" });
    await this.update(run, ({ state }) => {
      const ending = { crashes: 0, phase: run.log.phase, error: null };
      if (outcome?.state === "finished") return { ...ending, state: "finished", phase: null };
      if (!outcome || state === "cancelling" || outcome.error?.code === "interrupted")
        return { ...ending, state: "cancelled" };
      return { ...ending, state: outcome.state, error: outcome.error };
    });
  }
}
