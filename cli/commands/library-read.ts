import { writeFile } from "node:fs/promises";
import { listedName } from "../../lib/documents/metadata/version.js";
import { messageOf, ResearchError } from "../../lib/platform/errors.js";
import { awaitAndTell } from "../../lib/retrieval/library/await-files.js";
import { noteChangedFiles } from "../../lib/retrieval/library/file-state.js";
import { type Library, libraryExists, openLibrary, usingLibrary } from "../../lib/retrieval/library/library.js";
import { owedDocuments } from "../../lib/retrieval/library/owed-vectors.js";
import { searchLibrary } from "../../lib/retrieval/library/search.js";
import { tagsIn } from "../../lib/retrieval/library/tags.js";
import { type DocumentRow, findRows, listDocuments, resultOf, rowFinder } from "../../lib/retrieval/library/views.js";
import { filtersOf } from "../../lib/retrieval/search/filters.js";
import { counted } from "../../lib/text/counted.js";
import type { LIBRARY_LIST, LIBRARY_SEARCH, LIBRARY_SHOW, LibraryFlags } from "../definitions/library.js";
import { excerptFor } from "../output/excerpt.js";
import { printResult } from "../output/print.js";
import { withCommandRuntime } from "../setup/with-runtime.js";

const DEFAULT_TOP_K = 10;

const reading = <Result>(flags: LibraryFlags, signal: AbortSignal, work: (library: Library) => Promise<Result>) =>
  withCommandRuntime(flags, signal, (runtime) => usingLibrary(openLibrary(runtime.settings.library, runtime), work));

function linesOf(row: DocumentRow, isOwed: boolean): string[] {
  const { id, status, location, title, tags, error, left_out, version, chunks } = row;
  const isKept = !!error && chunks > 0;
  const notes = [
    error?.message ?? title,
    tags.length > 0 && `[${tags.join(", ")}]`,
    isOwed && "(no vectors yet)",
  ].filter(Boolean);
  return [
    [id, status.padEnd(10), listedName(location, version), ...notes].join("  "),
    ...[...(isKept ? ["Its last good version is still searched."] : []), ...left_out].map((notice) => `    ${notice}`),
  ];
}

export async function list(flags: LibraryFlags<typeof LIBRARY_LIST>, signal: AbortSignal): Promise<number> {
  const tags = tagsIn(flags.tag);
  const owed = new Set<string>();
  const all = await withCommandRuntime(flags, signal, async (runtime) => {
    const name = runtime.settings.library;
    if (name === "default" && !(await libraryExists(name, runtime))) return [];
    return usingLibrary(openLibrary(name, runtime), async (library) => {
      for (const { id } of await owedDocuments(library)) owed.add(id);
      return listDocuments(library.store);
    });
  });
  const rows = all.filter((row) => tags.every((tag) => row.tags.includes(tag)));
  const none = all.length > 0 ? "No document has those tags." : "No documents. Add some: research library add PATH";
  const lines = rows.flatMap((row) => linesOf(row, owed.has(row.id)));
  const { length } = rows.filter(({ id }) => owed.has(id));
  if (length > 0)
    lines.push(
      `Only keywords find ${counted(length, "document")} so far. Unless vectors are being made now, run: research library sync`,
    );
  printResult(rows, rows.length > 0 ? lines : [none], flags);
  return 0;
}

async function writeOriginal({ store }: Library, { sha256, location }: DocumentRow, target: string): Promise<void> {
  const content = sha256 && (await store.original(sha256));
  if (!content)
    throw new ResearchError("document-missing", `No original is kept of ${location}.`, { hint: "Add it again." });
  await writeFile(target, content, { flag: "wx" }).catch((cause: unknown) => {
    const hint = "Name a file that does not exist yet, in a folder that does.";
    throw new ResearchError("folder-unwritable", `Cannot write ${target}: ${messageOf(cause)}.`, { hint, cause });
  });
}

export async function show(flags: LibraryFlags<typeof LIBRARY_SHOW>, signal: AbortSignal) {
  const shown = await reading(flags, signal, async (library) => {
    const [row] = findRows(rowFinder(await listDocuments(library.store)), flags.id);
    if (flags.original !== undefined) await writeOriginal(library, row, flags.original);
    return { ...row, text: (await library.store.text(row.id)) ?? "" };
  });
  const { text, error, tags, copies, left_out, ...fields } = shown;
  const filled = Object.entries({
    ...fields,
    version: fields.version && `${fields.version.number} of ${fields.version.count}`,
    tags: tags.join(", "),
    copies: copies.join(", "),
    left_out: left_out.join(" "),
    error: error && `${error.message} ${error.hint}`,
  });
  const head = filled.flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  printResult(
    shown,
    flags.original === undefined ? [...head, "", text.trimEnd()] : [`Wrote ${flags.original}.`],
    flags,
  );
  return 0;
}

export async function search(flags: LibraryFlags<typeof LIBRARY_SEARCH>, signal: AbortSignal): Promise<number> {
  const query = flags.query.join(" ");
  const hits = await reading(flags, signal, async (library) => {
    await awaitAndTell(library, { wait: !flags["no-wait"] });
    const found = await searchLibrary(library, query, {
      mode: flags.mode,
      topK: flags["top-k"] ?? DEFAULT_TOP_K,
      rerank: !flags["no-rerank"],
      minScore: flags["min-score"],
      filter: { ...filtersOf(library.runtime.settings), tags: tagsIn(flags.tag) },
    });
    await noteChangedFiles(found, library.notify);
    return found;
  });
  const results = hits.map(resultOf);
  const lines = results.flatMap(({ document_id, content, score, metadata }, index) => {
    const { location, page, last_page, heading, title } = metadata;
    const within = page === last_page ? metadata.place : `${metadata.place?.replace(" ", "s ")}-${last_page}`;
    const place = [listedName(location, metadata.version), within, heading ?? title].filter(Boolean).join(", ");
    return [`${index + 1}. ${place} (${score.toFixed(3)}, ${document_id})`, `   ${excerptFor(query, content)}`, ""];
  });
  printResult({ results }, results.length > 0 ? lines.slice(0, -1) : ["Nothing was found."], flags);
  return 0;
}
