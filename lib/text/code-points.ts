import { countWhile } from "../platform/lists.js";

const PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

export const codePointsIn = (text: string) => text.length - (text.match(PAIR)?.length ?? 0);

/** Counts and cuts a text by code points. It is read once, however many times it is then asked. */
export function byCodePoints(text: string) {
  const pairs = Array.from(text.matchAll(PAIR), ({ index }) => index);
  const offsetOf = (count: number) => count + countWhile(pairs, (offset, earlier) => offset - earlier < count);
  return {
    length: text.length - pairs.length,
    offsetOf,
    before: (offset: number) => offset - countWhile(pairs, (pair) => pair + 2 <= offset),
    slice: (start: number, end: number) => text.slice(offsetOf(Math.max(0, start)), offsetOf(end)),
  };
}

export type CodePoints = ReturnType<typeof byCodePoints>;
