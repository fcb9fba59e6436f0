import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { evaluateRetrieval } from "../../lib/results/evaluation/evaluate-retrieval.js";
import { casesFor, questionsIn } from "../../lib/results/evaluation/retrieval-file.js";
import type { meanMetrics } from "../../lib/results/evaluation/retrieval-metrics.js";
import { awaitAndTell } from "../../lib/retrieval/library/await-files.js";
import type { Hit } from "../../lib/retrieval/library/hit.js";
import type { KeptStores } from "../../lib/retrieval/library/kept-stores.js";
import { type Library, libraryOn } from "../../lib/retrieval/library/library.js";
import { searchLibrary } from "../../lib/retrieval/library/search.js";
import { fileId, isUpload } from "../../lib/retrieval/library/store/ids.js";
import { resultOf } from "../../lib/retrieval/library/views.js";
import { filtersOf } from "../../lib/retrieval/search/filters.js";
import type { EvaluateBody, EvaluateReply, SearchBody, SearchReply } from "../../schemas/api/search.js";
import type { SearchMode } from "../../schemas/common/vocabulary.js";
import { apiVersion } from "../documents/api-version.js";
import { checkedTags } from "../documents/upload-fields.js";
import { offeredSources } from "./offered-sources.js";

type Asked<Body> = Body & { agentId: string; mode: SearchMode };
type Weights = Pick<SearchBody, "semanticWeight" | "keywordWeight">;

const missing = (agentId: string) =>
  new ResearchError("library-missing", `There is no library named "${agentId}".`, {
    hint: "GET info lists the libraries. An upload with a new agentId makes one.",
  });

function weighted(runtime: Runtime, { semanticWeight, keywordWeight }: Weights): Runtime {
  if (semanticWeight === undefined && keywordWeight === undefined) return runtime;
  const semantic_weight = semanticWeight ?? 1 - (keywordWeight ?? 0);
  const keyword_weight = keywordWeight ?? 1 - semantic_weight;
  if (semantic_weight + keyword_weight === 0)
    throw new ResearchError("input-invalid", "Both weights are 0.", { hint: "Raise one of them." });
  const retrieval = { ...runtime.settings.retrieval, semantic_weight, keyword_weight };
  return { ...runtime, settings: { ...runtime.settings, retrieval } };
}

function apiResult(hit: Hit): SearchReply["results"][number] {
  const { chunk_id, document_id, content, score, metadata } = resultOf(hit);
  const { path, doc_id, file_name, published_at, last_page, char_start, char_end, ...same } = metadata;
  return {
    chunkId: chunk_id,
    documentId: isUpload({ path }) ? fileId(path) : document_id,
    content,
    score,
    metadata: {
      fileName: file_name,
      ...same,
      version: apiVersion(same.version),
      publishedAt: published_at,
      lastPage: last_page,
      charStart: char_start,
      charEnd: char_end,
    },
  };
}

function apiMetrics({ queries, mrr, accuracy, ...at }: ReturnType<typeof meanMetrics>) {
  return {
    queries,
    ndcgAt10: at.ndcg_at_10,
    mrr,
    recallAt10: at.recall_at_10,
    recallAt100: at.recall_at_100,
    accuracy,
  };
}

export function librarySearches(stores: KeptStores) {
  /** The store and the models are the process's and stay open. The weights, notices and signal are the call's. */
  async function libraryFor(
    asked: Asked<Weights & Pick<SearchBody, "wait">>,
    runtime: Runtime,
  ): Promise<Library | undefined> {
    const own = weighted(runtime, asked);
    const store = await stores.of(asked.agentId);
    if (!store && asked.agentId !== runtime.settings.library) throw missing(asked.agentId);
    const library = store && libraryOn(store, asked.agentId, own);
    if (library) await awaitAndTell(library, asked);
    return library;
  }

  return {
    offered: (_: undefined, runtime: Runtime) => offeredSources(runtime),

    async search(asked: Asked<SearchBody>, runtime: Runtime): Promise<SearchReply["results"]> {
      const { query, mode, topK = 10, enableReranking: rerank, scoreThreshold: minScore } = asked;
      if (!query.trim())
        throw new ResearchError("input-invalid", "The query is empty.", { hint: "Give a question or a few words." });
      const filter = { ...filtersOf(runtime.settings), tags: checkedTags(asked.tags) };
      const library = await libraryFor(asked, runtime);
      if (!library) return [];
      return (await searchLibrary(library, query, { mode, topK, rerank, minScore, filter })).map(apiResult);
    },

    async evaluate(asked: Asked<EvaluateBody>, runtime: Runtime): Promise<Omit<EvaluateReply, "notices">> {
      const { mode, enableReranking: rerank } = asked;
      const questions = questionsIn(asked.questions, "The body");
      const library = await libraryFor(asked, runtime);
      if (!library) throw missing(asked.agentId);
      const result = await evaluateRetrieval(library, await casesFor(library, questions), { mode, rerank });
      const levels = Object.entries(result.by_difficulty).map(([level, own]) => [level, apiMetrics(own)]);
      const { passed, run } = result;
      return { mode, ...apiMetrics(result), passed, byDifficulty: Object.fromEntries(levels), run };
    },
  };
}

export type LibrarySearches = ReturnType<typeof librarySearches>;
