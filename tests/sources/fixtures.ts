import { join } from "node:path";
import { readCorpus } from "../../lib/documents/corpus.js";
import type { SearchFilters } from "../../lib/retrieval/search/source.js";
import { openLocalSource } from "../../lib/retrieval/sources/local-source.js";
import { jsonLines, scratch } from "../support/scratch.js";

export const NO_FILTERS: SearchFilters = { since: null, until: null, includeDomains: [], excludeDomains: [] };

/** A search over these documents that gives the id of each passage's document. */
export async function searchOver(
  rows: readonly object[],
  options: Partial<Parameters<typeof openLocalSource>[1]> = {},
) {
  const corpus = await readCorpus([join(scratch({ "c.jsonl": jsonLines(rows) }), "c.jsonl")]);
  const source = await openLocalSource(corpus, { indexFolder: scratch(), ...options });
  return async (query: string, limit = 12, filters: Partial<SearchFilters> = {}, anyOrder = false) => {
    const result = await source.search({ query, limit, anyOrder, filters: { ...NO_FILTERS, ...filters } });
    return { ...result, ids: result.passages.map(({ document }) => document.id) };
  };
}
