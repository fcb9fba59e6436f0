import PQueue from "p-queue";
import type { Waiting, Writer } from "../../handlers/library/settle-upload.js";
import { messageOf, ResearchError } from "../../lib/platform/errors.js";
import { backoffMs, retry } from "../../lib/platform/retry.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { findLibraries } from "../../lib/retrieval/library/library.js";
import type { Upload } from "../../lib/retrieval/uploads/upload-folder.js";
import { laneOf, makeLanes, openWriter } from "./lanes.js";

/** A failure shows in an upload's status from this try on. */
const QUIET_TRIES = 3;
const LONGEST_WAIT_MS = 600_000;
const LASTING = /^(embedder-differs|format-newer|library-missing)/;

/** Makes the vectors that documents are owed, in a process of its own, so that no upload's reading waits for them. */
export class VectorBacklog {
  private readonly embedder: Writer;
  private readonly lanes = makeLanes(() => ({ turns: new PQueue({ concurrency: 1 }) }));
  private readonly uploads = new Map<string, Waiting>();
  private readonly jobs = new Set<Promise<void>>();
  private stop = new AbortController();
  private isClosed = false;

  /** `known` holds every upload that this home folder has taken, though its library may have a new name. */
  constructor(
    private readonly runtime: Runtime,
    private readonly known: ReadonlyMap<string, Upload>,
  ) {
    this.embedder = openWriter(runtime);
  }

  waiting(): Waiting[] {
    return [...this.uploads.values()];
  }

  /** For an upload that has been read. If it is deleted meanwhile, the work finds nothing left to do. */
  add(upload: Upload, progress = 0): void {
    const { agentId, path, bytes } = upload;
    const key = `${agentId}/${path}`;
    if (this.runtime.settings.no_models || this.stop.signal.aborted || this.uploads.has(key)) return;
    const waiting = { upload, progress, unrecorded: null };
    this.uploads.set(key, waiting);
    this.track(this.embed(agentId, [path], bytes, waiting).then(() => void this.uploads.delete(key)));
  }

  /** Takes up what any process has left in any library. */
  resume(): void {
    if (this.runtime.settings.no_models) return;
    const { signal } = this.stop;
    const look = async () =>
      (await findLibraries(this.runtime)).names.length > 0 ? this.embedder.call("owed", undefined, { signal }) : [];
    const waitMsAfter = (_: unknown, retried: number) => backoffMs(retried, LONGEST_WAIT_MS);
    const taking = retry(look, { waitMsAfter, signal }).then((libraries) => {
      const byPath = new Map([...this.known.values()].map((upload) => [upload.path, upload]));
      for (const { agentId, paths } of libraries) {
        for (const upload of paths.flatMap((path) => byPath.get(path) ?? [])) this.add({ ...upload, agentId });
        const others = paths.filter((path) => !byPath.has(path));
        if (others.length > 0) this.track(this.embed(agentId, others, Number.POSITIVE_INFINITY));
      }
    });
    this.track(taking);
  }

  /** Lets go of every library while `work` renames or deletes one. */
  async pausedFor(work: () => Promise<void>): Promise<void> {
    await this.halt();
    await work().finally(() => {
      if (this.isClosed) return;
      this.stop = new AbortController();
      this.resume();
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.halt(), this.embedder.close()]);
  }

  private async halt(): Promise<void> {
    this.stop.abort();
    await Promise.all(this.jobs);
    this.uploads.clear();
  }

  private track(work: Promise<void>): void {
    const job = work.catch(() => {}).finally(() => this.jobs.delete(job));
    this.jobs.add(job);
  }

  private embed(agentId: string, paths: string[], bytes: number, waiting: Partial<Waiting> = {}): Promise<void> {
    const { emit } = this.runtime;
    const { signal } = this.stop;
    const onProgress = (progress: number) => Object.assign(waiting, { progress });
    const attempt = async () => {
      signal.throwIfAborted();
      await this.embedder.call("embed", { agentId, paths }, { signal, onEvent: emit, onProgress });
    };
    function waitMsAfter(cause: unknown, retried: number): number | undefined {
      if (signal.aborted) return undefined;
      const { code, message, hint } = ResearchError.from(cause);
      const isLasting = LASTING.test(code);
      if (isLasting || retried + 1 >= QUIET_TRIES) waiting.unrecorded = { code, message, hint };
      emit({ type: "notice", message: `Vectors for the library "${agentId}": ${messageOf(cause)}` });
      return isLasting ? undefined : backoffMs(retried + 1, LONGEST_WAIT_MS);
    }
    return retry(() => laneOf(this.lanes, bytes).turns.add(attempt), { waitMsAfter, signal });
  }
}
