import { readFile } from "node:fs/promises";
import PQueue from "p-queue";
import { unique } from "../../lib/platform/lists.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { isPending } from "../../lib/retrieval/library/await-files.js";
import { enterUploads, isCopy } from "../../lib/retrieval/library/enter-uploads.js";
import { ingestUpload } from "../../lib/retrieval/library/ingest.js";
import { findLibraries, type Library, openLibrary, usingLibrary } from "../../lib/retrieval/library/library.js";
import { embedDocuments, owedDocuments } from "../../lib/retrieval/library/owed-vectors.js";
import type { Failure, StoredFile } from "../../lib/retrieval/library/store/library-store.js";
import { scan } from "../../lib/retrieval/uploads/scan.js";
import { fileOf, type Upload } from "../../lib/retrieval/uploads/upload-folder.js";

type Tell = (share: number) => void;

/** Of an upload's progress. The rest is the making of its vectors. */
const READING_SHARE = 0.1;

/** Tells other servers of a file's progress too. Only the newest share waits to be written, and no work fails by one. */
async function noting(
  { store }: Library,
  path: string | undefined,
  onProgress: Tell,
  work: (tell: Tell) => Promise<void>,
) {
  const notes = new PQueue({ concurrency: 1 });
  await work((share) => {
    onProgress(share);
    notes.clear();
    if (path) notes.add(async () => store.noteProgress?.(path, share)).catch(() => {});
  }).finally(() => notes.onIdle());
}

const libraryOf = (uploads: Upload[], runtime: Runtime) =>
  openLibrary(uploads[0]?.agentId ?? "", runtime, { create: true });

/** The library may have been out of reach when the upload came, or have settled it just before a kill. */
const ifPending = (upload: Upload, runtime: Runtime, work: (library: Library, file: StoredFile) => Promise<void>) =>
  usingLibrary(libraryOf([upload], runtime), async (library) => {
    const [entry] = await enterUploads(library.store, [fileOf(upload)]);
    if (entry && !isCopy(entry) && isPending(entry.file)) await work(library, entry.file);
  });

/** All that may wait for a library's write lock, and so must stay out of the process that searches. */
export const libraryWrites = {
  /** Lists uploads of one library as queued, also those whose reading was broken off. */
  queue: (uploads: Upload[], runtime: Runtime) =>
    usingLibrary(libraryOf(uploads, runtime), async ({ store }) => {
      const entries = await enterUploads(store, uploads.map(fileOf));
      await store.changeFiles(
        (files) => files.flatMap((file) => (file.status === "processing" ? { ...file, status: "queued" } : [])),
        uploads.map(({ path }) => path),
      );
      return entries;
    }),

  index: (upload: Upload, runtime: Runtime, onProgress: Tell) =>
    ifPending(upload, runtime, async (library, file) => {
      await library.store.startFile(file.path);
      await scan(upload, runtime);
      const content = await readFile(upload.contentPath);
      const part = runtime.settings.no_models ? 1 : READING_SHARE;
      await noting(library, file.path, onProgress, (tell) =>
        ingestUpload(library, file, content, (share) => tell(part * share)),
      );
    }),

  /** The files of each library that are owed vectors. One that cannot be opened says so to whoever uses it. */
  async owed(_: undefined, runtime: Runtime): Promise<{ agentId: string; paths: string[] }[]> {
    const found = [];
    for (const agentId of (await findLibraries(runtime)).names) {
      const documents = await usingLibrary(openLibrary(agentId, runtime), owedDocuments).catch(() => []);
      found.push({ agentId, paths: unique(documents.map(({ path }) => path)) });
    }
    return found;
  },

  embed: ({ agentId, paths }: { agentId: string; paths: string[] }, runtime: Runtime, onProgress: Tell) =>
    usingLibrary(openLibrary(agentId, { ...runtime, isBackground: true }), async (library) => {
      const wanted = new Set(paths);
      const owed = (await owedDocuments(library)).filter(({ path }) => wanted.has(path));
      if (owed.length === 0) return;
      await library.embedders.assertSame();
      await noting(library, paths.length === 1 ? paths[0] : undefined, onProgress, (tell) =>
        embedDocuments(library, owed, (share) => tell(READING_SHARE + (1 - READING_SHARE) * share)),
      );
      await library.store.tidy();
    }),

  fail: ({ upload, failure }: { upload: Upload; failure: Failure }, runtime: Runtime) =>
    ifPending(upload, runtime, ({ store }) => store.failFile(upload.path, failure)),

  remove: ({ agentId, of }: { agentId: string; of: { path: string } | { id: string } }, runtime: Runtime) =>
    usingLibrary(openLibrary(agentId, runtime), async ({ store }) => {
      await ("id" in of ? store.removeDocument(of.id) : store.removeFile(of.path));
      await store.tidy();
    }),
};

export type LibraryWrites = typeof libraryWrites;
