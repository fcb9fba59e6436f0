/**
 * Chunks are short, so a term's second occurrence adds less than in whole documents. A fragment is the 4 of 2026.4.10,
 * or a pair of characters that spans two words.
 */
export const CHUNK_TUNING = { k1: 0.7, b: 0.6, fragmentWeight: 0.5 };
/** A library counts a term in one byte. */
export const MAX_COUNT = 255;

/** The inverse document frequency of a term that `holders` of `size` chunks have. It is positive even if all have it. */
export const termWeight = (size: number, holders: number, decisive: boolean) =>
  (decisive ? 1 : CHUNK_TUNING.fragmentWeight) * Math.log(1 + (size - holders + 0.5) / (holders + 0.5));
