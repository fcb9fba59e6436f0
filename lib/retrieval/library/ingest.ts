import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { openDocumentReader } from "../../documents/document-reader.js";
import { isOwnOutputError } from "../../documents/own-output/leave-out.js";
import { isFileFailure } from "../../platform/files/read-text.js";
import { sum } from "../../platform/lists.js";
import { skipOwnOutput } from "./barred-files.js";
import type { FileOutcome } from "./file-outcome.js";
import { Indexer } from "./indexer.js";
import { type Ingesting, ingestFile } from "./ingest-file.js";
import { recordFailure } from "./last-good.js";
import type { Library } from "./library.js";
import { isUpload } from "./store/ids.js";
import type { StoredFile } from "./store/library-store.js";
import { dateAnew, nameKey } from "./versions.js";

export interface IngestOptions {
  passwords?: readonly string[] | undefined;
  /** Takes files and folders as they are, though they are cut off, unreadable or missing. */
  force?: boolean | undefined;
  /** From 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
  /** Called when keywords find all that was read, with what is still owed its vectors. */
  onSearchable?: ((owed: { documents: number; chunks: number }) => void) | undefined;
  /** How many of those vectors are made, from 0 to 1. Absent, `onProgress` starts again for them. */
  onEmbedding?: ((share: number) => void) | undefined;
}

/** When it ends, all that `work` has read is stored. The weights of its files add up to `total`. */
async function withIngesting(
  library: Library,
  { total, ...given }: IngestOptions & Pick<Ingesting, "holders" | "movedFrom"> & { total: number },
  work: (ingesting: Ingesting) => Promise<unknown>,
): Promise<void> {
  const { settings, signal } = library.runtime;
  const reader = openDocumentReader(settings.reading, signal);
  const indexer = new Indexer(library, { total, onProgress: given.onProgress });
  try {
    if (total > 0) indexer.advance(0);
    await indexer.run(() => work({ ...given, library, reader, indexer }));
  } finally {
    await reader.close();
  }
}

/** Reads a queued upload for keywords, and throws if it cannot. The same call again goes on where this one stopped. */
export async function ingestUpload(
  library: Library,
  file: StoredFile,
  content: Buffer,
  onProgress?: IngestOptions["onProgress"],
): Promise<void> {
  await library.embedders.assertSame();
  // An upload takes no other file's place, and has no earlier reading to be held against.
  const alone = { total: 1, holders: new Map(), movedFrom: [], force: true, onProgress };
  await withIngesting(library, alone, (ingesting) => ingestFile(file, 1, ingesting, content));
}

/** Reads and indexes queued or known files. One that fails is marked so, and the rest go on. */
export async function ingestFiles(library: Library, paths: ReadonlySet<string>, options: IngestOptions) {
  const { store, runtime } = library;
  const known = await store.files();
  // In this order report.pdf comes before "report (1).pdf", which is then the copy.
  const stem = ({ path }: StoredFile) => path.slice(0, path.length - extname(path).length);
  const files = known
    .filter(({ path, status }) => paths.has(path) && status !== "removed")
    .sort((a, b) => Number(stem(a) > stem(b)) - Number(stem(a) < stem(b)));
  const sizes = await Promise.all(files.map(async ({ path }) => (await stat(path).catch(() => undefined))?.size || 1));
  const holders = new Map(
    known.flatMap((file) =>
      file.status === "completed" && !file.elsewhere && !isUpload(file) ? [[file.sha256 ?? "", file]] : [],
    ),
  );
  const movedFrom: string[] = [];
  const outcomes: FileOutcome[] = [];
  await withIngesting(library, { ...options, total: sum(sizes), holders, movedFrom }, async (ingesting) => {
    for (const [index, file] of files.entries()) {
      runtime.signal.throwIfAborted();
      const weight = sizes[index] ?? 1;
      const outcome = await ingestFile(file, weight, ingesting).catch((error: unknown) => {
        if (!isFileFailure(error)) throw error;
        ingesting.indexer.advance(weight);
        if (isOwnOutputError(error)) return skipOwnOutput(store, file, error);
        return recordFailure(store, file, error, !!options.force);
      });
      outcomes.push(outcome);
    }
  });
  const sent = new Set(known.filter(isUpload).map(nameKey));
  const edited = files.filter(
    (file, at) => outcomes[at]?.outcome === "updated" && !isUpload(file) && sent.has(nameKey(file)),
  );
  if (edited.length > 0) await dateAnew(store, edited);
  if (movedFrom.length > 0) await store.forgetFiles(movedFrom);
  return outcomes;
}
