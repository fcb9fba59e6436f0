import { join } from "node:path";
import PQueue from "p-queue";
import { settleUpload, type Waiting, type Writer } from "../../handlers/library/settle-upload.js";
import { checkKind } from "../../lib/documents/check-kind.js";
import { groupBy } from "../../lib/platform/lists.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { tooMany } from "../../lib/platform/settings/too-many.js";
import { type Entry, isCopy } from "../../lib/retrieval/library/enter-uploads.js";
import { ReadingMarks } from "../../lib/retrieval/uploads/reading-marks.js";
import {
  dropContent,
  recoverUploads,
  storeUpload,
  type Tries,
  UNTRIED,
  type Upload,
  type UploadRecord,
} from "../../lib/retrieval/uploads/upload-folder.js";
import { type Lanes, laneOf, makeLanes, openWriter } from "./lanes.js";
import { VectorBacklog } from "./vector-backlog.js";

interface Taken {
  waiting: Waiting;
  tries: Tries;
  /** Aborts when the upload is deleted, or the server stops. */
  stop: AbortController;
}

/** Adds this home folder's uploads to their libraries. A lane reads one file at a time, so a crash is that file's alone. */
export class Uploads {
  /** Every upload that was ever taken, by its document's id. */
  readonly known = new Map<string, Upload>();
  readonly vectors: VectorBacklog;
  private readonly taken = new Map<string, Taken>();
  private readonly settling = new Set<Promise<void>>();
  private readonly lanes: Lanes<{ turns: PQueue; indexer: Writer }>;
  /** For short writes, which a caller waits for. */
  private readonly clerk: Writer;
  private readonly marks: ReadingMarks;
  /** Files that have a place among the waiting, and are still being stored. */
  private booked = 0;

  constructor(private readonly runtime: Runtime) {
    this.lanes = makeLanes(() => ({ turns: new PQueue({ concurrency: 1 }), indexer: openWriter(runtime) }));
    this.clerk = openWriter(runtime);
    this.vectors = new VectorBacklog(runtime, this.known);
    this.marks = new ReadingMarks(runtime);
  }

  unread(): Waiting[] {
    return [...this.taken.values()].map(({ waiting }) => waiting);
  }

  /** To be read, or for their vectors. */
  waiting(): Waiting[] {
    return [...this.unread(), ...this.vectors.waiting()];
  }

  /** Takes up what the last server left. */
  async resume(): Promise<void> {
    for (const { upload, tries } of await recoverUploads(this.runtime)) this.take(upload, tries);
    const left = this.unread().map(({ upload }) => upload);
    for (const uploads of groupBy(left, ({ agentId }) => agentId).values()) await this.queue(uploads);
    this.vectors.resume();
  }

  /**
   * Takes all the files that `receive` puts in a folder, each named by its number, or none. When it ends the library
   * lists them, and whoever reads it waits for them. There are no entries if the library is out of reach.
   */
  async add(receive: (folder: string) => Promise<Omit<UploadRecord, "addedAt">>) {
    this.assertRoom(1);
    let own = 0;
    const { uploadId, uploads } = await storeUpload(this.runtime, async (folder) => {
      const { files, ...about } = await receive(folder);
      for (const [number, { fileName }] of files.entries()) await checkKind(join(folder, String(number)), fileName);
      this.assertRoom(files.length);
      own = files.length;
      this.booked += own;
      return { ...about, addedAt: new Date().toISOString(), files };
    }).finally(() => {
      this.booked -= own;
    });
    for (const upload of uploads) this.take(upload, UNTRIED);
    return { uploadId, uploads, entries: await this.queue(uploads) };
  }

  /** The library marks the file as removed, and so refuses whatever an indexer still sends of it. */
  async remove(documentId: string, agentId: string, of: { path: string } | { id: string }): Promise<void> {
    const taken = this.taken.get(documentId);
    if (taken) await this.clerk.call("queue", [taken.waiting.upload]);
    await this.clerk.call("remove", { agentId, of });
    taken?.stop.abort();
    if (taken) await this.drop(taken.waiting.upload);
  }

  async close(): Promise<void> {
    for (const { stop } of this.taken.values()) stop.abort();
    const writers = [this.clerk, this.vectors, ...Object.values(this.lanes).map(({ indexer }) => indexer)];
    await Promise.all(writers.map((writer) => writer.close()));
    await Promise.all(this.settling);
    await this.mark();
  }

  private assertRoom(files: number): void {
    if (this.taken.size + this.booked + files > this.runtime.settings.server.max_waiting_uploads)
      throw tooMany("waiting files", "max_waiting_uploads");
  }

  private take(upload: Upload, tries: Tries | undefined): void {
    this.known.set(upload.documentId, upload);
    const waiting = { upload, progress: 0, unrecorded: null };
    if (tries) this.taken.set(upload.documentId, { waiting, tries, stop: new AbortController() });
  }

  private async queue(uploads: Upload[]): Promise<Entry[]> {
    await this.mark();
    // Indexing lists them too, and has its own tries.
    const entries = await this.clerk.call("queue", uploads).catch((): Entry[] => []);
    for (const [at, upload] of uploads.entries()) {
      const [taken, entry] = [this.taken.get(upload.documentId), entries[at]];
      if (entry && isCopy(entry)) await this.drop(upload).catch(() => {});
      else if (taken) this.settle(taken);
    }
    return entries;
  }

  private settle({ waiting, tries, stop: { signal } }: Taken): void {
    const { upload } = waiting;
    const lane = laneOf(this.lanes, upload.bytes);
    const oldestFirst = { priority: -Date.parse(upload.addedAt) };
    const inTurn = (work: (indexer: Writer) => Promise<void>) => lane.turns.add(() => work(lane.indexer), oldestFirst);
    const settling = settleUpload(waiting, tries, { clerk: this.clerk, inTurn, emit: this.runtime.emit, signal })
      .then(
        (isRead) => {
          if (isRead) this.vectors.add(upload, waiting.progress);
          return this.drop(upload);
        },
        // One that was deleted may have noted a try since. One that the server's stop broke off stays.
        () => (this.taken.has(upload.documentId) ? undefined : dropContent(upload)),
      )
      .catch(() => {})
      .finally(() => this.settling.delete(settling));
    this.settling.add(settling);
  }

  private async drop(upload: Upload): Promise<void> {
    this.taken.delete(upload.documentId);
    await Promise.all([dropContent(upload), this.mark()]);
  }

  private mark(): Promise<void> {
    const live = [...this.taken.values()].filter(({ stop }) => !stop.signal.aborted);
    return this.marks.set(live.map(({ waiting }) => waiting.upload.agentId));
  }
}
