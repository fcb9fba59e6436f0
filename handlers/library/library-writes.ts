import { readFile } from "node:fs/promises";
import PQueue from "p-queue";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { isPending } from "../../lib/retrieval/library/await-files.js";
import { enterUploads, isCopy } from "../../lib/retrieval/library/enter-uploads.js";
import { ingestUpload } from "../../lib/retrieval/library/ingest.js";
import { type Library, openLibrary, usingLibrary } from "../../lib/retrieval/library/library.js";
import type { Failure, StoredFile } from "../../lib/retrieval/library/store/library-store.js";
import { scan } from "../../lib/retrieval/uploads/scan.js";
import { fileOf, type Upload } from "../../lib/retrieval/uploads/upload-folder.js";

const libraryOf = (uploads: Upload[], runtime: Runtime) =>
  openLibrary(uploads[0]?.agentId ?? "", { ...runtime, isBackground: true }, { create: true });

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

  index: (upload: Upload, runtime: Runtime, onProgress: (share: number) => void) =>
    ifPending(upload, runtime, async (library, file) => {
      await library.store.startFile(file.path);
      await scan(upload, runtime);
      // Only the newest share waits to be written, and no upload fails by one.
      const notes = new PQueue({ concurrency: 1 });
      const tell = (share: number) => {
        onProgress(share);
        notes.clear();
        notes.add(async () => library.store.noteProgress?.(file.path, share)).catch(() => {});
      };
      await ingestUpload(library, file, await readFile(upload.contentPath), tell).finally(() => notes.onIdle());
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
