import { versionedName } from "../../lib/documents/metadata/version.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { type FileOutcome, OUTCOMES } from "../../lib/retrieval/library/file-outcome.js";
import type { IngestOptions } from "../../lib/retrieval/library/ingest.js";
import { openLibrary, usingLibrary } from "../../lib/retrieval/library/library.js";
import { removeDocuments } from "../../lib/retrieval/library/remove.js";
import { tagsIn } from "../../lib/retrieval/library/tags.js";
import { counted, tally } from "../../lib/text/counted.js";
import { addFiles, type LibraryChange, syncFiles } from "../../workflows/library/add-files.js";
import type { LIBRARY_ADD, LIBRARY_REMOVE, LIBRARY_SYNC, LibraryFlags } from "../definitions/library.js";
import { printResult } from "../output/print.js";
import { whenInterrupted, withCommandRuntime } from "../setup/with-runtime.js";

const SKIPS_NAMED = 10;
/** Fewer are embedded before anyone could turn to another terminal. */
const LONG_WAIT_CHUNKS = 100;

function linesOf({ id, file_name, outcome, documents, reason, error }: FileOutcome): string[] {
  const start = outcome.padEnd(10);
  if (error) {
    const kept = `What was read before (${counted(documents, "document")}) is still searched. If the change is meant, run: research library sync --force`;
    const more = [error.hint, ...(documents > 0 ? [kept] : [])];
    return [`${start}${error.message}`, ...more.map((line) => `${" ".repeat(start.length)}${line}`)];
  }
  if (reason) return [`${start}${file_name}: ${reason}`];
  return [`${start}${file_name} (${documents > 1 ? `${documents} documents` : id})`];
}

function report(library: string, files: FileOutcome[], flags: LibraryFlags): number {
  const having = (outcome: string) => files.filter((file) => file.outcome === outcome);
  const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, having(outcome).length]));
  const shown = OUTCOMES.flatMap((outcome) =>
    outcome === "unchanged" ? [] : having(outcome).slice(0, outcome === "skipped" ? SKIPS_NAMED : undefined),
  );
  const summary = `Library "${library}": ${tally(counts) || "no file was found"}.`;
  printResult({ library, counts, files }, [...shown.flatMap(linesOf), summary], flags);
  if (files.some(({ error }) => error?.code === "source-unavailable")) return 4;
  return having("failed").length > 0 ? 3 : 0;
}

async function change(
  flags: LibraryFlags & Partial<LibraryFlags<typeof LIBRARY_ADD>>,
  signal: AbortSignal,
  work: (options: IngestOptions, runtime: Runtime) => Promise<LibraryChange>,
): Promise<number> {
  const { name, files } = await withCommandRuntime(flags, signal, (runtime, progress) => {
    let isSearchable = false;
    const onSearchable: IngestOptions["onSearchable"] = ({ documents, chunks }) => {
      isSearchable = true;
      if (chunks < LONG_WAIT_CHUNKS) return;
      progress.line(
        `You can search and ask now, from another terminal. Until their vectors are made, only keywords find ${counted(documents, "document")}.`,
      );
    };
    const options = { passwords: flags.password, onProgress: progress.indexing, onEmbedding: progress.embedding };
    return work({ ...options, onSearchable }, runtime).catch((error: unknown) => {
      if (isSearchable)
        progress.line("What was read is kept, and keywords find it. The next add or sync makes its vectors.");
      throw error;
    });
  }).catch(whenInterrupted("The same command finishes the job."));
  return report(name, files, flags);
}

export function add(flags: LibraryFlags<typeof LIBRARY_ADD>, signal: AbortSignal): Promise<number> {
  const tags = tagsIn(flags.tag);
  return change(flags, signal, (options, runtime) => addFiles(flags.paths, { ...options, tags }, runtime));
}

export const sync = (flags: LibraryFlags<typeof LIBRARY_SYNC>, signal: AbortSignal) =>
  change(flags, signal, (options, runtime) =>
    syncFiles({ ...options, rebuild: flags.rebuild, force: flags.force }, runtime),
  );

export async function remove(flags: LibraryFlags<typeof LIBRARY_REMOVE>, signal: AbortSignal): Promise<number> {
  const removed = await withCommandRuntime(flags, signal, (runtime) =>
    usingLibrary(openLibrary(runtime.settings.library, runtime), ({ store }) => removeDocuments(store, flags.ids)),
  );
  printResult(
    { removed: removed.map(({ id }) => id) },
    removed.map((row) => `removed   ${versionedName(row.location, row)} (${row.id})`),
    flags,
  );
  return 0;
}
