import { endianness } from "node:os";
import type { SegmentEntry } from "./segment.js";
import { TERMS_VERSION } from "./terms.js";
import { Vocabulary } from "./vocabulary.js";

const CONTEXT_WEIGHT = 2;
/** A server lives long, so it starts a new vocabulary at this size. */
const MOST_TERMS = 200_000;

/** Everything that decides a segment's bytes. Segments of another recipe are made again when their library opens. */
export const SEGMENT_RECIPE = `1 ${CONTEXT_WEIGHT} ${endianness()} ${TERMS_VERSION}`;

/** 53 bits, so that two of a million terms collide in one library of 18,000. */
export function termHash(term: string): number {
  let low = 0x811c9dc5;
  let high = term.length;
  for (let index = 0; index < term.length; index++) {
    const unit = term.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high + unit + (low >>> 7), 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function quantised(vector: Float32Array): Pick<SegmentEntry, "vector" | "scale"> {
  const bytes = new Int8Array(vector.length);
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const scale = largest / 127 || 1;
  for (let index = 0; index < bytes.length; index++) bytes[index] = Math.round((vector[index] ?? 0) / scale);
  return { vector: bytes, scale };
}

export type EntryContent = Omit<SegmentEntry, "chunk" | "document">;

let vocabulary = new Vocabulary();
/** By the vocabulary's numbers. */
let hashes: number[] = [];

export function entryContent(
  chunk: { context: string; text: string },
  vector: Float32Array = new Float32Array(),
): EntryContent {
  if (hashes.length > MOST_TERMS) [vocabulary, hashes] = [new Vocabulary(), []];
  const { numbers, counts } = vocabulary.count([chunk.context, CONTEXT_WEIGHT], [chunk.text, 1]);
  for (const term of vocabulary.terms.slice(hashes.length)) hashes.push(termHash(term));
  return { terms: numbers.map((number) => hashes[number] as number), counts, ...quantised(vector) };
}
