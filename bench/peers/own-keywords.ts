// This project's sides of the comparison with bm25s: own-keywords.ts run|library
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unique } from "../../lib/platform/lists.js";
import { addPaths } from "../../lib/retrieval/library/add-and-sync.js";
import { openLibrary, usingLibrary } from "../../lib/retrieval/library/library.js";
import { searchLibrary } from "../../lib/retrieval/library/search.js";
import { keywordIndex, packIndex } from "../../lib/retrieval/ranking/keyword-index.js";
import { benchRuntime } from "../bench-library.js";
import type { KeywordAnswer, KeywordRequest } from "./compare-keywords.js";
import { serve, timed } from "./side.js";

async function measure(
  queries: readonly string[],
  index: () => Promise<unknown>,
  search: (query: string) => Promise<string[]> | string[],
): Promise<KeywordAnswer> {
  const indexing = await timed(index);
  const rankings: string[][] = [];
  const searching = await timed(async () => {
    for (const query of queries) rankings.push(await search(query));
  });
  return { indexSeconds: indexing.seconds, querySeconds: searching.seconds, rankings };
}

/** What a run builds in memory over its sources. */
async function runIndex({ documents, queries, depth }: KeywordRequest): Promise<KeywordAnswer> {
  let index = keywordIndex(await packIndex([]));
  const fill = async () => {
    index = keywordIndex(await packIndex(documents));
  };
  const search = (query: string) => {
    const ids: string[] = [];
    for (const { position } of index.search(query)) if (ids.push(documents[position]?.id ?? "") === depth) break;
    return ids;
  };
  return measure(queries, fill, search);
}

/** `library add --no-models`, which also reads, chunks and stores the documents, and `search --mode keyword`. */
async function libraryIndex({ documents, queries, depth }: KeywordRequest): Promise<KeywordAnswer> {
  const home = await mkdtemp(join(tmpdir(), "research-bench-"));
  const path = join(home, "corpus.jsonl");
  await writeFile(path, documents.map((document) => JSON.stringify(document)).join("\n"));
  const runtime = benchRuntime(home);
  const settings = { ...runtime.settings, no_models: true };
  return usingLibrary(openLibrary("default", { ...runtime, settings }, { create: true }), (library) =>
    measure(
      queries,
      () => addPaths(library, [path], {}),
      async (query) => {
        // A document may have several of the best chunks.
        const hits = await searchLibrary(library, query, { mode: "keyword", topK: 2 * depth });
        return unique(hits.map(({ found }) => found.fields.id ?? "")).slice(0, depth);
      },
    ),
  ).finally(() => rm(home, { recursive: true, force: true }));
}

await serve(process.argv[2] === "library" ? libraryIndex : runIndex);
