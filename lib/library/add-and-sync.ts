import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { cleanLine } from "../documents/clean-text.js";
import { isOwnedBySystem, isWorthReading } from "../documents/formats.js";
import { walkFolder } from "../documents/walk-folder.js";
import { ResearchError } from "../errors.js";
import { unique } from "../lists.js";
import { type FileOutcome, outcomeOf } from "./file-outcome.js";
import { stateOnDisk } from "./file-state.js";
import { isUpload } from "./ids.js";
import { type IngestOptions, ingestFiles } from "./ingest.js";
import type { Library } from "./library.js";
import type { Root } from "./library-store.js";
import { isOutdated } from "./read-filled.js";
import { reindexStale } from "./reindex.js";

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
  return { paths: new Set(files.map(({ path }) => path)), skipped };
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
  const queued = await queueRoots(library, roots, true);
  const outcomes = await ingestFiles(library, queued.paths, options);
  await reindexStale(library, { ...options, rechunk: false });
  await library.store.tidy();
  return [...outcomes, ...queued.skipped];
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
  const removed: FileOutcome[] = [];
  const gone: string[] = [];
  const present: string[] = [];
  const files = (await store.files()).filter((file) => file.status !== "removed" && !isUpload(file));
  const machines = unique(files.flatMap(({ elsewhere }) => elsewhere ?? []));
  if (machines.length > 0)
    library.notify(`Files that were added on ${machines.join(", ")} are followed only by a sync there.`);
  for (const file of files.filter(({ elsewhere }) => !elsewhere)) {
    const isLitter = file.status === "failed" && isOwnedBySystem(file.path);
    if (!isLitter && (await stateOnDisk(file)) !== "gone") present.push(file.path);
    else {
      removed.push(outcomeOf(file, "removed", { documents: (await store.documents({ path: file.path })).length }));
      gone.push(file.path);
    }
  }
  if (gone.length > 0) await store.forgetFiles(gone);
  const roots: Root[] = [];
  for (const root of await store.roots()) if (await stat(root.path).catch(() => false)) roots.push(root);
  const queued = await queueRoots(library, roots, false);
  const uploads = [];
  for (const file of await store.files())
    if (isUpload(file) && file.sha256 && (await store.documents({ path: file.path })).some(isOutdated))
      uploads.push(file);
  const paths = new Set([...queued.paths, ...present, ...uploads.map(({ path }) => path)]);
  const outcomes = await ingestFiles(library, paths, options);
  await reindexStale(library, { ...options, rechunk: rebuild });
  await store.tidy();
  return [...outcomes, ...removed, ...queued.skipped];
}
