import { setImmediate } from "node:timers/promises";
import { bestFirst, type Scored } from "./best-first.js";
import { termWeight } from "./bm25.js";
import { queryTerms, TERMS_VERSION } from "./terms.js";
import { Vocabulary } from "./vocabulary.js";

export interface IndexEntry {
  title: string;
  text: string;
}

export interface KeywordIndex {
  /** The BM25 score and position of every entry that matches, best first. */
  search(query: string): Generator<Scored>;
}

export interface PackedIndex {
  /** The postings of `terms[i]` run from `starts[i]` to `starts[i + 1]` in `positions` and `counts`. */
  terms: string[];
  starts: Uint32Array;
  positions: Uint32Array;
  counts: Uint16Array;
  /** Of each entry, in terms. */
  lengths: Uint32Array;
}

/** A term of the title counts half as much as one of the text. Counts are whole numbers, so they are kept in halves. */
const HALVES = { title: 1, text: 2 };
const MAX_HALVES = 0xffff;
/** The usual values, for the passages of a run's own files. */
const K1 = 1.2;
const B = 0.75;
const ENTRIES_BETWEEN_PAUSES = 1024;

/** Everything but the entries that decides what an index holds. */
export const INDEX_FORMAT = `3 ${JSON.stringify(HALVES)} ${TERMS_VERSION}`;

/** The distinct terms of all entries, one after another. Those of entry `i` end at `ends[i]`. */
type Counted = Record<"numbers" | "counts" | "ends", number[]>;

/** Turns the terms of each entry into the entries of each term. */
function invert(termCount: number, counted: Counted): Pick<PackedIndex, "starts" | "positions" | "counts"> {
  const { numbers, ends } = counted;
  const starts = new Uint32Array(termCount + 1);
  for (let index = 0; index < numbers.length; index++) (starts[(numbers[index] as number) + 1] as number)++;
  for (let number = 0; number < termCount; number++) (starts[number + 1] as number) += starts[number] as number;
  const positions = new Uint32Array(numbers.length);
  const counts = new Uint16Array(numbers.length);
  const free = starts.slice();
  for (let position = 0, index = 0; position < ends.length; position++) {
    for (; index < (ends[position] as number); index++) {
      const at = (free[numbers[index] as number] as number)++;
      positions[at] = position;
      counts[at] = Math.min(MAX_HALVES, counted.counts[index] as number);
    }
  }
  return { starts, positions, counts };
}

export async function packIndex(entries: readonly IndexEntry[], signal?: AbortSignal): Promise<PackedIndex> {
  const vocabulary = new Vocabulary();
  const counted: Counted = { numbers: [], counts: [], ends: [] };
  const lengths = new Uint32Array(entries.length);
  for (const [position, { title, text }] of entries.entries()) {
    if (position % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
    signal?.throwIfAborted();
    const { numbers, counts, occurrences } = vocabulary.count([title, HALVES.title], [text, HALVES.text]);
    counted.ends.push(counted.numbers.push(...numbers));
    counted.counts.push(...counts);
    lengths[position] = occurrences;
  }
  return { terms: vocabulary.terms, lengths, ...invert(vocabulary.terms.length, counted) };
}

/** Adds a term's BM25 to the scores. A fragment adds only to those that match already. */
function addTerm(
  scores: Float64Array,
  index: PackedIndex,
  norms: Float64Array,
  number: number,
  decisive: boolean,
): void {
  const { starts, positions, counts } = index;
  const from = starts[number] as number;
  const to = starts[number + 1] as number;
  const weight = termWeight(norms.length, to - from, true);
  for (let at = from; at < to; at++) {
    const position = positions[at] as number;
    const count = (counts[at] as number) * 0.5;
    const before = scores[position] as number;
    if (decisive || before > 0)
      scores[position] = before + (weight * count * (K1 + 1)) / (count + K1 * (1 - B) + (norms[position] as number));
  }
}

/** Searches what `packIndex` gave. */
export function keywordIndex(index: PackedIndex): KeywordIndex {
  const { terms, lengths } = index;
  const numbers = new Map(terms.map((term, number) => [term, number]));
  const perLength = (K1 * B * lengths.length) / lengths.reduce((total, length) => total + length, 0);
  const norms = Float64Array.from(lengths, (length) => perLength * length);
  return {
    search(query) {
      const scores = new Float64Array(lengths.length);
      for (const { term, decisive } of queryTerms(query).sort((a, b) => Number(b.decisive) - Number(a.decisive))) {
        const number = numbers.get(term);
        if (number !== undefined) addTerm(scores, index, norms, number, decisive);
      }
      return bestFirst(scores);
    },
  };
}
