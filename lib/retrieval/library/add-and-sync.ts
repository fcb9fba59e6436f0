import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { isWorthReading } from "../../documents/formats/formats.js";
import { HIDDEN_LINK } from "../../documents/hidden-links.js";
import { cleanLine } from "../../documents/reading/clean-text.js";
import { isOwnedBySystem } from "../../documents/reading/system-files.js";
import { walkFolder } from "../../documents/walk-folder.js";
import { ResearchError } from "../../platform/errors.js";
import { sum, unique } from "../../platform/lists.js";
import { absentFolders, isWithin, outageOf } from "./absent-folders.js";
import { forgetHiddenFiles } from "./barred-files.js";
import { type FileOutcome, outcomeOf } from "./file-outcome.js";
import { stateOnDisk } from "./file-state.js";
import { type IngestOptions, ingestFiles } from "./ingest.js";
import type { Library } from "./library.js";
import { embedDocuments, owedDocuments } from "./owed-vectors.js";
import { isOutdated } from "./read-filled.js";
import { whileReading } from "./reading-mark.js";
import { rechunkStale } from "./rechunk.js";
import { isUpload } from "./store/ids.js";
import type { LibraryStore, Root, StoredFile } from "./store/library-store.js";

/** Queues the files under each root, and gives their paths and what was passed by. */
async function queueRoots({ store, runtime }: Library, roots: readonly Root[], restore: boolean) {
  const files: (Root & { location: string })[] = [];
  const skipped: FileOutcome[] = [];
  const ignored = new Set([resolve(runtime.settings.out)]);
  for (const { path, tags } of roots) {
    const location = cleanLine(basename(path)) || "root";
    try {
      for await (const entry of walkFolder({ path, location }, ignored)) {
        runtime.signal.throwIfAborted();
        if ("reason" in entry) skipped.push(outcomeOf({ ...entry, path: null }, "skipped", { reason: entry.reason }));
        else if (entry.path === path || (await isWorthReading(entry.path))) files.push({ ...entry, tags });
        else skipped.push(outcomeOf(entry, "skipped", { reason: "its extension is not a document's" }));
      }
    } catch (error) {
      if (!(error instanceof ResearchError) || error.code !== "source-unreadable") throw error;
      const { code, message, hint } = error;
      skipped.push(outcomeOf({ path, location }, "failed", { error: { code, message, hint } }));
    }
  }
  await store.queueFiles(files, restore);
  const paths = new Set(files.map(({ path }) => path));
  if (skipped.some(({ reason }) => reason === HIDDEN_LINK)) await forgetHiddenFiles(store, paths);
  return { paths, skipped };
}

/** Nobody waits for this part: the files are complete, and keywords find them. */
async function finish(library: Library, { onSearchable, onProgress, onEmbedding = onProgress }: IngestOptions) {
  const owed = await owedDocuments(library);
  if (owed.length > 0) onSearchable?.({ documents: owed.length, chunks: sum(owed.map(({ chunks }) => chunks)) });
  await embedDocuments(library, owed, onEmbedding);
  await library.store.tidy();
}

/** Adds files and folders that are known to exist. The same call again finishes whatever this one leaves undone. */
export async function addPaths(
  library: Library,
  paths: readonly string[],
  { tags = [], ...options }: IngestOptions & { tags?: string[] },
): Promise<FileOutcome[]> {
  await library.embedders.assertSame();
  const roots = paths.map((path) => ({ path: resolve(path), tags }));
  for (const root of roots) await library.store.addRoot(root);
  const outcomes = await whileReading(library, "files", async () => {
    const queued = await queueRoots(library, roots, true);
    return [...(await ingestFiles(library, queued.paths, options)), ...queued.skipped];
  });
  await finish(library, options);
  return outcomes;
}

/** Uploads that their reader would now read otherwise, and copies whose file has been edited or deleted since. */
async function uploadsToRead(store: LibraryStore): Promise<Set<string>> {
  const files = await store.files();
  const held = new Set(files.flatMap(({ status, sha256 }) => (status === "duplicate" ? [] : sha256)));
  const paths = new Set<string>();
  for (const { path, status, sha256 } of files.filter(isUpload)) {
    if (status === "completed" && (await store.documents({ path })).some(isOutdated)) paths.add(path);
    if (status !== "duplicate" || !sha256 || held.has(sha256) || !(await store.original(sha256))) continue;
    paths.add(path);
    held.add(sha256);
  }
  return paths;
}

async function followFiles(library: Library, options: IngestOptions): Promise<FileOutcome[]> {
  const { store } = library;
  const files = (await store.files()).filter((file) => file.status !== "removed" && !isUpload(file));
  const machines = unique(files.flatMap(({ elsewhere }) => elsewhere ?? []));
  if (machines.length > 0)
    library.notify(`Files that were added on ${machines.join(", ")} are followed only by a sync there.`);
  const roots = await store.roots();
  const there: Root[] = [];
  for (const root of roots) if (await stat(root.path).catch(() => false)) there.push(root);
  const queued = await queueRoots(library, there, false);

  const unseen = files.filter(({ elsewhere, path }) => !elsewhere && !queued.paths.has(path));
  const missing = new Set<StoredFile>();
  const present = [...queued.paths];
  for (const file of unseen) {
    const isLitter = file.status === "failed" && isOwnedBySystem(file.path);
    if (isLitter || (await stateOnDisk(file)) === "gone") missing.add(file);
    else if (await stat(file.path).catch(() => false)) present.push(file.path);
  }
  const reached = new Set(present);
  const lost = unseen.filter(({ path, sha256, status }) => sha256 && status !== "duplicate" && !reached.has(path));
  const absent = options.force ? [] : await absentFolders(roots, lost, present);
  const isAway = (file: { path: string | null }) =>
    absent.some(({ path }) => path === file.path || isWithin(path, file.path ?? ""));

  const gone = [...missing].filter((file) => !isAway(file));
  const removed: FileOutcome[] = [];
  for (const file of gone)
    removed.push(outcomeOf(file, "removed", { documents: (await store.documents({ path: file.path })).length }));
  if (gone.length > 0) await store.forgetFiles(gone.map(({ path }) => path));
  const others = unseen.filter((file) => !missing.has(file) && !isAway(file)).map(({ path }) => path);
  const outcomes = await ingestFiles(library, new Set([...queued.paths, ...others]), options);

  // Files that have turned up in another folder were moved, and are no longer held under the old one.
  const held = absent.length > 0 ? await store.documents() : [];
  const outages = absent.flatMap((folder) => {
    const { length } = held.filter(({ path }) => isWithin(folder.path, path));
    return length > 0 ? outageOf(folder, length) : [];
  });
  return [...outcomes, ...removed, ...outages, ...queued.skipped.filter((skipped) => !isAway(skipped))];
}

/** Follows edits, new files, deletions and changed readers. `rebuild` applies today's embedder and chunking. */
export async function syncLibrary(
  library: Library,
  { rebuild = false, ...options }: IngestOptions & { rebuild?: boolean | undefined },
): Promise<FileOutcome[]> {
  const { store, embedders } = library;
  if (rebuild && library.runtime.settings.no_models && (await embedders.recorded()).length > 0)
    throw new ResearchError("usage", "A rebuild with no model would drop vectors.", { hint: "Leave out --no-models." });
  await (rebuild ? embedders.replace() : embedders.assertSame());
  const files = await whileReading(library, "files", () => followFiles(library, options));
  const paths = await uploadsToRead(store);
  const uploads =
    paths.size > 0 ? await whileReading(library, "uploads", () => ingestFiles(library, paths, options)) : [];
  if (rebuild) await rechunkStale(library, options);
  await finish(library, options);
  return [...files, ...uploads];
}
