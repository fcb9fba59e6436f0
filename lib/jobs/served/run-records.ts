import { readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Ajv } from "ajv";
import Type from "typebox";
import { Failure } from "../../../schemas/api/common.js";
import { Count, Instant, Nullable } from "../../../schemas/common/fields.js";
import { PHASES } from "../../../schemas/common/vocabulary.js";
import { Job } from "../../../schemas/jobs.js";
import { messageOf } from "../../platform/errors.js";
import { peekJson, writing } from "../../platform/files/files.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { syncFolder } from "../../platform/files/sync-folder.js";
import { isRecord, textOrNull } from "../../platform/json.js";
import { mapAtOnce } from "../../platform/map-at-once.js";
import type { Runtime } from "../../platform/runtime/runtime.js";

export const RECORD_FORMAT = 1;
const [RECORD, NAME, EVENTS] = [".run.json", ".name.json", ".events.jsonl"];

/** What the server has promised to run, and how that ended. */
const RunRecord = Type.Object({
  format_version: Type.Literal(RECORD_FORMAT),
  job: Job,
  created_at: Instant,
  /** A run that is `accepted` has not reached the queue. One that is `cancelling` may still be under way. */
  state: Type.Enum(["accepted", "queued", "cancelling", "finished", "paused", "cancelled", "failed"]),
  /** The server began its folder, and may begin it anew. */
  is_own: Type.Boolean(),
  /** No run had its id when it was accepted. */
  is_new: Type.Optional(Type.Boolean()),
  /** A database has had the job, so one that it lacks was deleted. */
  is_shared: Type.Optional(Type.Boolean()),
  /** How many events it had when it was last given to the queue. */
  events_before: Count,
  /** How often in a row the server died while it was running. */
  crashes: Count,
  phase: Nullable(Type.Enum(PHASES)),
  error: Nullable(Failure),
});
export type RunRecord = Type.Static<typeof RunRecord>;

export const isUnderWay = ({ state }: RunRecord) => ["accepted", "queued", "cancelling"].includes(state);

/** The records, beside the runs' folders and in none of them. No task id starts with a dot. */
export class RunRecords {
  readonly all = new Map<string, RunRecord>();
  /** Also of runs that the server did not begin. */
  readonly names = new Map<string, string | null>();
  private readonly folder: string;

  constructor(private readonly runtime: Runtime) {
    this.folder = resolve(runtime.settings.out, ".server");
  }

  eventsPath = (id: string) => join(this.folder, id + EVENTS);

  async load(): Promise<void> {
    const fits = new Ajv({ strict: false, validateFormats: false }).compile<RunRecord>(RunRecord);
    const files = await readdir(this.folder).catch(() => []);
    for (const file of files.filter((name) => name.endsWith(NAME))) {
      const kept = await peekJson(join(this.folder, file));
      if (isRecord(kept)) this.names.set(file.slice(0, -NAME.length), textOrNull(kept.name));
    }
    const names = files.filter((name) => name.endsWith(RECORD));
    await mapAtOnce(names, 32, async (name) => {
      try {
        const record: unknown = JSON.parse(await readFile(join(this.folder, name), "utf8"));
        if (!fits(record)) throw new Error("It is damaged, or of a newer format.");
        this.all.set(record.job.task_id, record);
      } catch (error) {
        this.runtime.emit({ type: "notice", message: `${join(this.folder, name)} is left out: ${messageOf(error)}` });
      }
    });
  }

  /** On the disk when it returns. One run's saves must take turns. */
  async save(record: RunRecord): Promise<void> {
    await this.write(record.job.task_id + RECORD, record);
    this.all.set(record.job.task_id, record);
  }

  async rename(id: string, name: string | null): Promise<void> {
    await this.write(id + NAME, { format_version: RECORD_FORMAT, name });
    this.names.set(id, name);
  }

  /** Its record, name and events. */
  async remove(id: string): Promise<void> {
    for (const path of [EVENTS, NAME, RECORD].map((ending) => join(this.folder, id + ending)))
      await writing(path, () => rm(path, { force: true }));
    this.all.delete(id);
    this.names.delete(id);
  }

  private async write(file: string, value: object): Promise<void> {
    const path = join(this.folder, file);
    await writing(path, async () => {
      makeFolder(this.folder);
      await writeFile(`${path}.partial`, `${JSON.stringify(value)}\n`, { flush: true });
      await rename(`${path}.partial`, path);
    });
    // Not every system can flush a folder.
    await syncFolder(this.folder).catch(() => {});
  }
}
