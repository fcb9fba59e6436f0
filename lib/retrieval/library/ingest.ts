import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { type DocumentReader, openDocumentReader } from "../../documents/document-reader.js";
import { isOwnOutputError } from "../../documents/own-output/leave-out.js";
import { isFileFailure } from "../../platform/files/read-text.js";
import { sha256 } from "../../platform/hash.js";
import { sum } from "../../platform/lists.js";
import { skipOwnOutput } from "./barred-files.js";
import { type FileOutcome, outcomeOf } from "./file-outcome.js";
import { stateOnDisk } from "./file-state.js";
import { Indexer, recipeOf } from "./indexer.js";
import { assertNoWorse, recordFailure } from "./last-good.js";
import type { Library } from "./library.js";
import { isOutdated, readFilled } from "./read-filled.js";
import { fileId, isUpload, withIds } from "./store/ids.js";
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

interface Ingesting extends IngestOptions {
  library: Library;
  reader: DocumentReader;
  indexer: Indexer;
  /** The file that holds each content, by its hash. */
  holders: Map<string, StoredFile>;
  /** Paths that are gone, and whose content has turned up under another. */
  movedFrom: string[];
}

const holding = (ids: string[]) => ({ documents: ids.length, ...(ids.length === 1 && { id: ids[0] }) });

/** `sent` are the bytes of an upload that the library does not hold yet. */
async function ingestFile(file: StoredFile, weight: number, ingesting: Ingesting, sent?: Buffer): Promise<FileOutcome> {
  const { library, reader, indexer, holders, passwords } = ingesting;
  const { store, runtime } = library;
  const { path, location } = file;
  const modifiedMs = Math.floor((await stat(path).catch(() => undefined))?.mtimeMs ?? 0);
  const kept = sent ?? (isUpload(file) && file.sha256 && (await store.original(file.sha256)));
  const content = kept || (await reader.load(file));
  const finished = { path, content, sha256: sha256(content), modifiedMs };
  const stored = await store.documents({ path });
  const before = new Map(stored.map(({ id, recipe }) => [id, recipe]));
  const isSame = file.status === "completed" && file.sha256 === finished.sha256;

  if (file.elsewhere && (file.sha256 !== finished.sha256 || file.status === "duplicate")) {
    indexer.advance(weight);
    const reason = `its path was added on ${file.elsewhere}; sync there, or remove it and add it here`;
    return outcomeOf(file, "skipped", { reason });
  }
  if (isSame && (file.elsewhere || !stored.some(isOutdated))) {
    if (file.failure || (await stateOnDisk(file)) !== "same")
      await indexer.finish({ ...finished, documentIds: [...before.keys()] });
    holders.set(finished.sha256, { ...file, modifiedMs });
    indexer.advance(weight);
    return outcomeOf(file, "unchanged", holding([...before.keys()]));
  }
  const twin = isSame || isUpload(file) ? undefined : holders.get(finished.sha256);
  // A copy of another machine's file is indexed too, so that a sync there cannot take it away.
  const twinState =
    twin && twin.path !== path && !twin.elsewhere && !file.elsewhere ? await stateOnDisk(twin) : undefined;
  if (twin && twinState === "same") {
    await store.queueFiles([{ ...twin, tags: file.tags }], false);
    await store.markDuplicate(path, finished.sha256);
    indexer.advance(weight);
    return outcomeOf(file, "duplicate", { id: fileId(twin.path), reason: `it is a copy of ${twin.location}` });
  }
  if (twin && twinState === "gone") await store.queueFiles([{ ...file, tags: twin.tags }], false);

  // A file that is only read anew stays whole and searchable if that fails.
  if (!isSame) await store.startFile(path);
  const filled = await readFilled({ path, location, bytes: content, passwords }, reader, library);
  if (!ingesting.force) await assertNoWorse(store, file, { content, documents: filled });
  const documents = withIds(file, filled);
  const perCharacter = weight / sum(filled.map(({ text }) => text.length));
  for (const { id, document } of documents) {
    const { text, ...fields } = document;
    if (before.get(id) === recipeOf(fields, runtime.settings.chunking)) indexer.advance(perCharacter * text.length);
    else await indexer.add({ id, path, document }, perCharacter * text.length);
  }
  await indexer.finish({ ...finished, documentIds: documents.map(({ id }) => id) });
  if (!isUpload(file)) holders.set(finished.sha256, { ...file, bytes: content.length, modifiedMs });
  if (twin && twinState === "gone") ingesting.movedFrom.push(twin.path);
  return outcomeOf(file, before.size > 0 && file.sha256 ? "updated" : "added", holding(documents.map(({ id }) => id)));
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
