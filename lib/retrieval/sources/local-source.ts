import { setImmediate } from "node:timers/promises";
import type { Corpus } from "../../documents/corpus.js";
import type { Document } from "../../documents/metadata/document.js";
import { languageOf } from "../../text/language.js";
import { perObject } from "../../text/memo.js";
import { spreadOverDocuments } from "../ranking/fusion.js";
import { openCachedIndex } from "../ranking/index-cache.js";
import { splitPassages } from "../ranking/passages.js";
import { type Candidate, type RankingModels, rerankBest, rescoreByVectors } from "../ranking/ranking.js";
import { filterReason } from "../search/filters.js";
import type { FilterReason, Passage, SearchFilters, SearchRequest, SearchResult, Source } from "../search/source.js";

interface LocalSourceOptions extends RankingModels {
  indexFolder: string;
}

type Hit = Candidate & Passage;

/** Up to this many passages, vectors see them all, and find those that share no word with the query. */
const SMALL_CORPUS_PASSAGES = 300;
const RESCORED_PASSAGES = 40;
const DOCUMENTS_BETWEEN_PAUSES = 200;

/** In the order of their documents' hashes, which breaks ties the same way however the sources were listed. */
async function passagesOf(corpus: Pick<Corpus, "documents">, signal: AbortSignal | undefined): Promise<Hit[]> {
  const keyOf = ({ sha256, url, id }: Document) => `${sha256} ${url} ${id}`;
  const keyed = corpus.documents.map((document) => ({ document, key: keyOf(document) }));
  keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  const passages: Hit[] = [];
  for (const [index, { document }] of keyed.entries()) {
    if (index % DOCUMENTS_BETWEEN_PAUSES === 0) await setImmediate();
    signal?.throwIfAborted();
    const english = languageOf(document) === "en";
    for (const { start, end } of splitPassages(document.text)) {
      const text = document.text.slice(start, end);
      passages.push({ start, end, document, text, english, position: passages.length, score: 0 });
    }
  }
  return passages;
}

function leftOutOf(hits: readonly Hit[], filters: SearchFilters): Map<Document, FilterReason> {
  const leftOut = new Map<Document, FilterReason>();
  for (const document of new Set(hits.map((hit) => hit.document))) {
    const reason = filterReason(document, filters);
    if (reason) leftOut.set(document, reason);
  }
  return leftOut;
}

/** Searches a corpus by keywords, and by meaning as far as the given models allow. */
export async function openLocalSource(
  corpus: Pick<Corpus, "documents" | "parts">,
  options: LocalSourceOptions,
): Promise<Source> {
  const passages = await passagesOf(corpus, options.signal);
  const entries = passages.map(({ document, text }) => ({ title: document.title ?? "", text }));
  const index = await openCachedIndex(entries, options.indexFolder, options.signal);
  const small = passages.length <= SMALL_CORPUS_PASSAGES;

  /** Keyword matches, best first. */
  function* matches(query: string, isWanted: (document: Document) => boolean = () => true): Generator<Hit> {
    for (const { position, score } of index.search(query)) {
      const passage = passages[position];
      if (passage && isWanted(passage.document)) yield { ...passage, score };
    }
  }

  /** The passages to rescore, and the ranking as it would be without the filters, if they leave any out. */
  function poolsOfSmall({ query, filters }: SearchRequest) {
    const matched = [...matches(query)];
    const positions = new Set(matched.map(({ position }) => position));
    const pool = [...matched, ...passages.filter(({ position }) => !positions.has(position))];
    const leftOut = leftOutOf(pool, filters);
    return {
      allowed: pool.filter(({ document }) => !leftOut.has(document)),
      unfiltered: async () => (leftOut.size > 0 ? rescoreByVectors(query, pool, options) : []),
    };
  }

  /** In a large corpus keywords alone say what would have ranked, so that no left-out passage is embedded. */
  function poolsOfLarge({ query, limit, filters }: SearchRequest) {
    const isAllowed = perObject((document: Document) => !filterReason(document, filters));
    return {
      allowed: spreadOverDocuments(matches(query, isAllowed), Math.max(RESCORED_PASSAGES, Math.ceil(1.5 * limit))),
      unfiltered: async () => matches(query),
    };
  }

  async function search(request: SearchRequest): Promise<SearchResult> {
    const { query, limit, filters } = request;
    options.signal?.throwIfAborted();
    if (!/[\p{L}\p{N}]/u.test(query)) return { passages: [], passedOver: [] };
    const { allowed, unfiltered } = small ? poolsOfSmall(request) : poolsOfLarge(request);
    const fused = await rescoreByVectors(query, allowed, options);
    const chosen = spreadOverDocuments(fused, limit);
    const best = request.anyOrder ? chosen : await rerankBest(query, chosen, options);
    return {
      passages: best.map(({ document, start, end }) => ({ document, start, end })),
      passedOver: [...leftOutOf(spreadOverDocuments(await unfiltered(), limit), filters)].map(
        ([{ title, location, url, publishedAt }, reason]) => ({ title: title ?? location, url, publishedAt, reason }),
      ),
    };
  }

  return {
    name: corpus.parts.map((part) => part.name).join(", "),
    search,
    list: async () => [...corpus.documents],
  };
}
