import type { ApiRun, RunDetail } from "../../../schemas/api/runs.js";
import type { Job } from "../../../schemas/jobs.js";
import { ResearchError } from "../../platform/errors.js";
import { unique } from "../../platform/lists.js";
import { askedIn } from "./asked-run.js";
import { type KeptEvent, readEvents } from "./event-log.js";
import type { KeeperPorts, RunKeeper } from "./run-keeper.js";
import type { RunRecord, RunRecords } from "./run-records.js";

/** The runs in folders and in a database, whoever made them. */
export interface StoredRuns {
  list(): Promise<ApiRun[]>;
  find(id: string): Promise<RunDetail | undefined>;
  /** Refuses a job that asks something else than the run of its id. */
  assertSame(job: Job): Promise<void>;
  isUnfinished(job: Job): Promise<boolean>;
  /** The job that resumes the run, if one can be made. */
  jobOf(id: string): Promise<Job | undefined>;
  /** Refuses a run that other work needs, and a folder that may be no run. `isOwn` says that the server began it. */
  assertRemovable(run: { id: string; isOwn: boolean }): Promise<void>;
  remove(id: string): Promise<void>;
}

export const isOpen = ({ status }: ApiRun) => status === "queued" || status === "running";

interface Known {
  run: ApiRun;
  record: RunRecord;
}

/** Once a run has ended, the command line may have finished it, or its files may have been deleted. */
function onOneMachine(known: ApiRun, stored: ApiRun | undefined): ApiRun | undefined {
  const hasGoneOn = stored && (isOpen(stored) || stored.status === "finished");
  const isStale =
    known.status === "finished" || (hasGoneOn && !isOpen(known) && known.error?.code !== "self-check-failed");
  return isStale ? stored && { ...stored, createdAt: known.createdAt } : known;
}

/** Any server may have changed the run, so the database decides, unless this one is about to queue it. */
function amongServers({ run, record }: Known, stored: ApiRun | undefined): ApiRun | undefined {
  const mayBeginAnew = isOpen(run) && stored?.error?.code === "run-differs";
  if (record.state === "accepted" || mayBeginAnew) return run;
  return stored ?? (record.is_shared || run.status === "finished" ? undefined : run);
}

/** What callers are told of runs. It joins the server's records with what is stored, whoever stored it. */
export class RunIndex {
  constructor(
    protected readonly records: RunRecords,
    readonly keeper: RunKeeper,
    protected readonly stored: StoredRuns,
    protected readonly ports: Pick<KeeperPorts, "shared" | "eventOf">,
  ) {}

  /** Newest first. */
  async list(): Promise<ApiRun[]> {
    const known = this.snapshot([...this.records.all.keys()]);
    const stored = new Map((await this.stored.list()).map((run) => [run.runId, run]));
    return unique([...known.keys(), ...stored.keys()])
      .flatMap((id) => this.joined(known.get(id), stored.get(id)) ?? [])
      .sort((a, b) => (a.createdAt === b.createdAt ? 0 : a.createdAt < b.createdAt ? 1 : -1));
  }

  async find(id: string): Promise<RunDetail | undefined> {
    const known = this.snapshot([id]).get(id);
    const stored = await this.stored.find(id);
    const run = this.joined(known, stored);
    return run && { ...run, artifacts: stored?.artifacts ?? [], ...(stored?.table && { table: stored.table }) };
  }

  async get(id: string): Promise<RunDetail> {
    const run = await this.find(id);
    if (run) return run;
    throw new ResearchError("run-missing", `There is no run ${JSON.stringify(id.slice(0, 100))}.`, {
      hint: "Check its id against the list of runs.",
    });
  }

  async jobOf(id: string): Promise<Job | undefined> {
    return this.records.all.get(id)?.job ?? this.stored.jobOf(id);
  }

  /** The events of a run that this server is working on. */
  liveEvents(id: string): KeptEvent[] | undefined {
    return this.ports.shared ? undefined : this.keeper.live.get(id)?.log.events;
  }

  /** An event's id is its place here, which is the same at every server of a database. */
  async keptEvents(id: string): Promise<KeptEvent[]> {
    const { shared, eventOf } = this.ports;
    const events = await shared?.events(id);
    if (!events) return readEvents(this.records.eventsPath(id));
    return events.flatMap((event) => (event.type === "ended" ? event : (eventOf(event) ?? [])));
  }

  /** Taken before the stored runs are read, so that a run which is told as finished has all its files. */
  private snapshot(ids: readonly string[]): Map<string, Known> {
    const runs = new Map<string, Known>();
    for (const id of ids) {
      const record = this.records.all.get(id);
      if (!record) continue;
      const { job, created_at: createdAt, state, phase, error } = record;
      const live = this.keeper.live.get(id);
      const asked = { ...askedIn(job), createdAt };
      const run: ApiRun =
        state === "accepted" || state === "queued" || state === "cancelling"
          ? { ...asked, status: live?.isRunning ? "running" : "queued", phase: live?.log.phase ?? null }
          : { ...asked, status: state, phase, error };
      runs.set(id, { run, record });
    }
    return runs;
  }

  private joined(known: Known | undefined, stored: ApiRun | undefined): ApiRun | undefined {
    const run = !known ? stored : this.ports.shared ? amongServers(known, stored) : onOneMachine(known.run, stored);
    return run && { ...run, name: stored?.name ?? this.records.names.get(run.runId) ?? null };
  }
}
