import type { RetrievalSettings } from "../../../schemas/settings/library.js";
import { rankBy } from "../../platform/lists.js";
import { minMax } from "../ranking/fusion.js";
import type { ChunkCandidate } from "./store/library-store.js";

export interface Fused extends ChunkCandidate {
  /** From 0 to 1. */
  score: number;
}

/** What is known of an embedder. */
export interface Reliability {
  /** Below this cosine a chunk is unrelated. It then needs a query word, and two spaces are compared from here. */
  floor: number;
  /** The share of the semantic weight that it gets. */
  trust: number;
}

const RANK_OFFSET = 60;

function reciprocalRank(values: readonly number[]): (value: number) => number {
  const sorted = values.toSorted((a, b) => b - a);
  return (value) => (RANK_OFFSET + 1) / (RANK_OFFSET + 1 + sorted.indexOf(value));
}

/** Scales both scores and adds them, best first. */
export function fuseCandidates(
  candidates: readonly ChunkCandidate[],
  known: ReadonlyMap<string | null, Reliability>,
  { fusion, semantic_weight, keyword_weight }: RetrievalSettings,
): Fused[] {
  const closeness = ({ cosine, space }: ChunkCandidate) =>
    cosine === null ? null : cosine - (known.get(space)?.floor ?? 0);
  const scaleOf = fusion === "ranks" ? reciprocalRank : minMax;
  const byKeyword = scaleOf([0, ...candidates.map(({ keyword }) => keyword)]);
  const byMeaning = scaleOf(candidates.flatMap((candidate) => closeness(candidate) ?? []));
  const lacksVectors = candidates.some(({ space }) => space === null);
  const meaningOf = (close: number | null, keyword: number) => {
    // A chunk that no embedder can compare with the query is ranked by its keywords, and not marked down for it.
    if (close === null) return keyword;
    // While vectors are being made, the nearest of the few that have one may be unrelated, and must not gain by it.
    return lacksVectors && close <= 0 ? Math.min(keyword, byMeaning(close)) : byMeaning(close);
  };
  const fused = candidates.flatMap((candidate) => {
    const close = closeness(candidate);
    if (candidate.keyword === 0 && (close ?? 0) <= 0) return [];
    const keyword = candidate.keyword > 0 ? byKeyword(candidate.keyword) : 0;
    const meaning = meaningOf(close, keyword);
    const weight = semantic_weight * (known.get(candidate.space)?.trust ?? 1);
    const score = (keyword_weight * keyword + weight * meaning) / (keyword_weight + weight);
    return [{ ...candidate, score }];
  });
  return rankBy(fused, ({ score }) => score);
}
