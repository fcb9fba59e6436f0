import { setTimeout as sleep } from "node:timers/promises";
import type { RunDetail } from "../../../schemas/api/runs.js";
import type { Job } from "../../../schemas/jobs.js";
import { ResearchError } from "../../platform/errors.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { tooMany } from "../../platform/settings/too-many.js";
import { Turns } from "../../platform/turns.js";
import { askedIn, assertSameJob } from "./asked-run.js";
import { assertUnneeded } from "./needed-runs.js";
import { rethrowForCaller, runError } from "./run-errors.js";
import { isOpen, RunIndex, type StoredRuns } from "./run-index.js";
import type { KeeperPorts, RunKeeper } from "./run-keeper.js";
import { RECORD_FORMAT, type RunRecords } from "./run-records.js";

/** Longer than a worker's heartbeat, at which it learns that its job is cancelled. */
const WAIT_MS = 8_000;
const LOOK_MS = 50;

async function awhile(isDone: () => boolean | Promise<boolean>): Promise<boolean> {
  for (const deadline = performance.now() + WAIT_MS; performance.now() < deadline; await sleep(LOOK_MS))
    if (await isDone()) return true;
  return false;
}

/** What callers can do with runs. */
export class RunDesk extends RunIndex {
  private readonly turns = new Turns();
  private accepting = 0;

  constructor(
    private readonly runtime: Runtime,
    records: RunRecords,
    keeper: RunKeeper,
    stored: StoredRuns,
    ports: Pick<KeeperPorts, "shared" | "eventOf">,
  ) {
    super(records, keeper, stored, ports);
  }

  /** A repeat of a request gets its run as it stands, where the same id alone resumes one that has stopped. */
  start(job: Job, { mayBeRepeat = false } = {}): Promise<RunDetail> {
    const id = job.task_id;
    return this.turns.take(id, async () => {
      const run = await this.find(id);
      if (run && mayBeRepeat) return run;
      const earlier = run && this.records.all.get(id)?.job;
      if (earlier) assertSameJob(earlier, job);
      else await this.stored.assertSame(job).catch(rethrowForCaller);
      return run && (isOpen(run) || run.status === "finished") ? run : this.accept(job, run);
    });
  }

  /** `confined` gives the job as a caller may have it run. */
  resume(id: string, confined: (job: Job) => Job): Promise<RunDetail> {
    return this.turns.take(id, async () => {
      const run = await this.get(id);
      if (isOpen(run) || run.status === "finished") return run;
      const job = await this.jobOf(id);
      if (job) return this.accept(confined(job), run);
      throw new ResearchError("run-differs", `The run ${id} was begun in a way that the server cannot repeat.`, {
        hint: "Run the command that began it again.",
      });
    });
  }

  /** Waits a moment for the run to stop, so that the reply mostly says that it has. */
  cancel(id: string): Promise<RunDetail> {
    return this.turns.take(id, async () => {
      if (isOpen(await this.get(id))) await this.stop(id);
      return this.get(id);
    });
  }

  rename(id: string, name: string | null): Promise<RunDetail> {
    return this.turns.take(id, async () => {
      const run = await this.get(id);
      if (!(await this.ports.shared?.rename(id, name))) await this.records.rename(id, name).catch(rethrowForCaller);
      return { ...run, name };
    });
  }

  /** Deletes a run for good. One that is under way is cancelled first. */
  remove(id: string): Promise<void> {
    return this.turns.take(id, async () => {
      const run = await this.get(id);
      assertUnneeded(id, { jobs: [...this.keeper.live.values()].map(({ record }) => record.job) });
      await this.stored.assertRemovable({ id, isOwn: !!this.records.all.get(id)?.is_own });
      if (isOpen(run) && !(await this.stop(id)))
        throw new ResearchError("run-locked", `The run ${id} is still stopping, and was not deleted.`, {
          hint: "Try again in a moment.",
        });
      await this.stored.remove(id).catch(rethrowForCaller);
      await this.records.remove(id).catch(rethrowForCaller);
    });
  }

  /** Whether it has stopped in time. */
  private async stop(id: string): Promise<boolean> {
    if (this.keeper.live.has(id) || (await this.ports.shared?.has(id))) await this.keeper.cancel(id);
    else if (isOpen(await this.get(id))) throw runError("run-locked", `The run ${id} is not this server's.`);
    return awhile(async () => !this.keeper.live.has(id) && !isOpen(await this.get(id)));
  }

  private async accept(job: Job, earlier: RunDetail | undefined): Promise<RunDetail> {
    const id = job.task_id;
    const { shared } = this.ports;
    const { live } = this.keeper;
    // The keeper hears a moment late of what another server did, which may also have resumed the run by then.
    if (!(await awhile(() => !live.has(id)))) return this.get(id);
    const is_own = !earlier || !!this.records.all.get(id)?.is_own || !!(await shared?.isOwn(id));
    const { max_waiting_runs, runs_at_once } = this.runtime.settings.server;
    const running = [...live.values()].filter(({ isRunning }) => isRunning).length;
    const served = shared ? running : runs_at_once;
    if (live.size + this.accepting - served >= max_waiting_runs) throw tooMany("waiting runs", "max_waiting_runs");
    const created_at = earlier?.createdAt ?? new Date().toISOString();
    const fresh = { state: "accepted", events_before: 0, crashes: 0, phase: null, error: null } as const;
    this.accepting++;
    await this.keeper
      .accept({ format_version: RECORD_FORMAT, job, created_at, is_own, is_new: !earlier, ...fresh })
      .catch(rethrowForCaller)
      .finally(() => this.accepting--);
    // The caller's next request may reach another server.
    if (shared) await awhile(() => this.records.all.get(id)?.state !== "accepted");
    const { name = null, artifacts = [] } = earlier ?? {};
    return { ...askedIn(job), name, status: "queued", createdAt: created_at, artifacts };
  }
}
