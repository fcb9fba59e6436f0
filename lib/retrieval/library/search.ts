import type { SearchMode } from "../../../schemas/common/vocabulary.js";
import { isLaterVersion } from "../../documents/metadata/version.js";
import { cleanLine } from "../../documents/reading/clean-text.js";
import { ResearchError } from "../../platform/errors.js";
import { rankBy, unique } from "../../platform/lists.js";
import { counterpartOf } from "../../text/counterpart.js";
import { detectLanguage } from "../../text/language.js";
import { type Fused, fuseCandidates } from "./fuse-candidates.js";
import type { Hit } from "./hit.js";
import type { Library } from "./library.js";
import { type QueryVectors, queryVectors } from "./query-vectors.js";
import { asksForAll, rerankDepth, rerankHits } from "./rerank-hits.js";
import type { ChunkCandidate, DocumentFilter } from "./store/library-store.js";
import { versionsIn } from "./versions.js";

export interface SearchOptions {
  mode?: SearchMode | undefined;
  topK: number;
  /** Only a hybrid search is reranked: by default where its best are close, and with "all" its whole head. */
  rerank?: boolean | "all" | undefined;
  minScore?: number | undefined;
  filter?: DocumentFilter | undefined;
}

export const MAX_TOP_K = 1000;
const MAX_QUERY_LENGTH = 100_000;
/** How many of the best by keywords, and of the best by vectors, are fused. */
export const FUSED_DEPTH = 150;

function checked(query: string, { topK }: SearchOptions): string {
  const refuse = (message: string, hint: string) => new ResearchError("input-invalid", message, { hint });
  if (!Number.isInteger(topK) || topK < 1 || topK > MAX_TOP_K)
    throw refuse(`The number of results must be a whole number from 1 to ${MAX_TOP_K}.`, "Change --top-k.");
  if (query.length > MAX_QUERY_LENGTH)
    throw refuse(`The query is over ${MAX_QUERY_LENGTH} characters long.`, "Search for a part of it.");
  if (!query.trim()) throw refuse("The query is empty.", "Give a question or a few words.");
  return cleanLine(query);
}

function ordered(
  candidates: ChunkCandidate[],
  mode: SearchMode,
  { reliability }: QueryVectors,
  library: Library,
): Fused[] {
  if (mode === "hybrid") return fuseCandidates(candidates, reliability, library.runtime.settings.retrieval);
  const scoreOf = ({ keyword, cosine }: ChunkCandidate) => (mode === "keyword" ? keyword : (cosine ?? 0));
  const scored = candidates.map((candidate) => ({ ...candidate, score: scoreOf(candidate) }));
  return rankBy(scored, ({ score }) => score);
}

/** A search whose query is already embedded, without reranking. */
export async function searchEmbedded(library: Library, query: string, embedded: QueryVectors, options: SearchOptions) {
  const { mode = "hybrid", topK, filter } = options;
  const keywords = mode === "semantic" ? undefined : query;
  const depth = Math.max(FUSED_DEPTH, topK);
  const candidates = await library.store.candidates({ keywords, vectors: embedded.vectors, depth, filter });
  candidates.sort((a, b) => a.chunk - b.chunk);
  const best = ordered(candidates, mode, embedded, library).slice(0, topK);
  const byChunk = new Map(best.map((candidate) => [candidate.chunk, candidate]));
  return (await library.store.chunks([...byChunk.keys()])).flatMap((found): Hit[] => {
    const { score = 0, keyword = 0, cosine = null } = byChunk.get(found.chunk) ?? {};
    return [{ found, score, scores: { keyword, semantic: cosine, rerank: null } }];
  });
}

/** A passage of an earlier version never stands above what it has become. */
function laterFirst(hits: readonly Hit[]): Hit[] {
  const withSuccessors = (hit: Hit): Hit[] => {
    const later = hit.version ? hits.filter((other) => isLaterVersion(other, hit)) : [];
    const texts = later.map((other) => ({ other, text: other.found.text }));
    const successor = counterpartOf(hit.found.text, texts)?.other;
    return [...(successor ? withSuccessors(successor) : []), hit];
  };
  return unique(hits.flatMap(withSuccessors));
}

async function refuseUnlessEmpty({ store }: Library): Promise<void> {
  const spaces = [...(await store.spaces()).keys()];
  if (spaces.length === 0) return;
  const cause = spaces.every((space) => space === null)
    ? "The library's documents have no vectors yet."
    : "No embedder can compare this query with the library's documents.";
  throw new ResearchError("model-unavailable", cause, { hint: "Use --mode keyword or hybrid." });
}

/** The best chunks for a query, best first. */
export async function searchLibrary(library: Library, asked: string, options: SearchOptions): Promise<Hit[]> {
  const query = checked(asked, options);
  const { mode = "hybrid", topK, minScore = Number.NEGATIVE_INFINITY } = options;
  const { settings } = library.runtime;
  const rerank = mode === "hybrid" && options.rerank !== false;
  const all = rerank && (options.rerank === "all" || asksForAll(settings));
  // It loads while the embedder does.
  if (all && !settings.no_models && detectLanguage(query) === "en" && (await library.store.embedders()).english)
    void library.reranker.load();

  const embedded: QueryVectors =
    mode === "keyword" ? { vectors: new Map(), reliability: new Map() } : await queryVectors(library, query);
  if (mode === "semantic" && embedded.vectors.size === 0) await refuseUnlessEmpty(library);
  const { ofFile } = await versionsIn(library.store);
  const depth = rerank || ofFile.size > 0 ? Math.max(topK, rerankDepth(settings)) : topK;
  const hits = await searchEmbedded(library, query, embedded, { ...options, topK: depth });
  const ranking = rerank ? await rerankHits(library, query, hits, all) : hits;
  const passing = ranking.filter(({ score }) => score >= minScore);
  return laterFirst(passing.map((hit) => ({ ...hit, version: ofFile.get(hit.found.file.path) }))).slice(0, topK);
}
