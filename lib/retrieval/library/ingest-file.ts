import { stat } from "node:fs/promises";
import type { DocumentReader } from "../../documents/document-reader.js";
import { sha256 } from "../../platform/hash.js";
import { sum } from "../../platform/lists.js";
import { type FileOutcome, outcomeOf } from "./file-outcome.js";
import { stateOnDisk } from "./file-state.js";
import { type Indexer, recipeOf } from "./indexer.js";
import { assertNoWorse } from "./last-good.js";
import type { Library } from "./library.js";
import { isOutdated, readFilled } from "./read-filled.js";
import { readGrowth } from "./read-growth.js";
import { fileId, isUpload, withIds } from "./store/ids.js";
import type { StoredFile } from "./store/library-store.js";

export interface Ingesting {
  passwords?: readonly string[] | undefined;
  force?: boolean | undefined;
  library: Library;
  reader: DocumentReader;
  indexer: Indexer;
  /** The file that holds each content, by its hash. */
  holders: Map<string, StoredFile>;
  /** Paths that are gone, and whose content has turned up under another. */
  movedFrom: string[];
}

const holding = (ids: string[]) => ({ documents: ids.length, ...(ids.length === 1 && { id: ids[0] }) });

/** Gives nothing if the file must be read whole, as when it has grown into a copy of another. */
async function ingestGrowth(file: StoredFile, weight: number, { library, reader, indexer, holders }: Ingesting) {
  const growth = await readGrowth(file, reader, library);
  if (!growth || holders.has(growth.finished.sha256)) return undefined;
  const { documents, finished, bytes, count } = growth;
  for (const added of documents) await indexer.add({ ...added, path: file.path }, weight / documents.length);
  await indexer.finish(finished);
  holders.set(finished.sha256, { ...file, bytes, modifiedMs: finished.modifiedMs });
  return outcomeOf(file, "updated", { documents: count });
}

/** `sent` are the bytes of an upload that the library does not hold yet. */
export async function ingestFile(
  file: StoredFile,
  weight: number,
  ingesting: Ingesting,
  sent?: Buffer,
): Promise<FileOutcome> {
  const { library, reader, indexer, holders, passwords } = ingesting;
  const { store, runtime } = library;
  const { path, location } = file;
  const grown = await ingestGrowth(file, weight, ingesting);
  if (grown) return grown;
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
