import { sum } from "../../platform/lists.js";
import { CHUNK_TUNING, termWeight } from "./bm25.js";
import { postingsOf, SEGMENT_CAPACITY, type Segment } from "./segment.js";
import { termHash } from "./segment-entry.js";
import { queryTerms } from "./terms.js";

export interface KeywordSegment {
  segment: Segment;
  totalLength: number;
}

const { k1, b } = CHUNK_TUNING;

interface TermScale {
  weight: number;
  perLength: number;
  decisive: boolean;
}

export const keywordSegment = (segment: Segment): KeywordSegment => ({
  segment,
  totalLength: segment.lengths.reduce((total, length) => total + length, 0),
});

const sizeOf = (segments: readonly KeywordSegment[]) => sum(segments.map(({ segment }) => segment.size));

/** A query's terms, fragments last, each with its inverse document frequency and its postings in each segment. */
export function weighTerms(segments: readonly KeywordSegment[], query: string) {
  const size = sizeOf(segments);
  const terms = queryTerms(query).sort((a, b) => Number(b.decisive) - Number(a.decisive));
  return terms.map(({ term, decisive }) => {
    const hash = termHash(term);
    const ranges = segments.map(({ segment }) => postingsOf(segment, hash));
    const holders = sum(ranges.map(([from, to]) => to - from));
    const weight = termWeight(size, holders, decisive);
    return { term, decisive, weight, ranges };
  });
}

/** A function of its own, so that the engine compiles this loop once and for good. */
function addPostings(scores: Float32Array, segment: Segment, from: number, to: number, term: TermScale): void {
  const { rows, counts, lengths } = segment;
  const { weight, perLength, decisive } = term;
  for (let at = from; at < to; at++) {
    const row = rows[at] ?? 0;
    const count = counts[at] ?? 0;
    const before = scores[row] ?? 0;
    if (decisive || before > 0)
      scores[row] = before + (weight * count * (k1 + 1)) / (count + k1 * (1 - b) + perLength * (lengths[row] ?? 0));
  }
}

/** BM25 of every chunk, with those of segment `i` from `i * SEGMENT_CAPACITY` on. A chunk that does not match has 0. */
export function keywordScores(segments: readonly KeywordSegment[], query: string): Float32Array {
  const scores = new Float32Array(segments.length * SEGMENT_CAPACITY);
  const perLength = (k1 * b * sizeOf(segments)) / sum(segments.map(({ totalLength }) => totalLength));
  const terms = weighTerms(segments, query).map((term) => ({ ...term, perLength }));
  segments.forEach(({ segment }, index) => {
    const own = scores.subarray(index * SEGMENT_CAPACITY);
    for (const term of terms)
      addPostings(own, segment, term.ranges[index]?.[0] ?? 0, term.ranges[index]?.[1] ?? 0, term);
  });
  return scores;
}
