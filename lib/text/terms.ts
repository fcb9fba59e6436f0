import { stemmer } from "stemmer";
import { ENGLISH_STOP_WORDS } from "./language.js";
import { memoised } from "./memo.js";

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const PIECE =
  /[\p{sc=Han}]+|[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;

function pairs(run: string): string[] {
  const characters = [...run];
  return characters.length < 2 ? [run] : characters.slice(1).map((character, index) => characters[index] + character);
}

const pieceTerms = memoised((piece) =>
  UNSPACED.test(piece) ? pairs(piece) : ENGLISH_STOP_WORDS.has(piece) ? [] : [stemmer(piece)],
);

/** The distinct content words of a sentence, for comparing two: stems, or character pairs in unspaced text. */
export const termsOf = memoised((text): readonly string[] => {
  const terms = new Set<string>();
  for (const piece of text.normalize("NFKC").toLowerCase().match(PIECE) ?? [])
    for (const term of pieceTerms(piece)) terms.add(term);
  return [...terms];
});

/** The share of the wanted terms that are present. */
export function coverage(wanted: readonly string[], present: readonly string[]): number {
  return wanted.length === 0 ? 0 : wanted.filter((term) => present.includes(term)).length / wanted.length;
}

export const oneLine = (text: string) => text.replace(/\s{2,}|[^\S ]/g, " ").trim();
export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’-]*/gu) ?? [];

/** Length in English words; two unspaced characters say about as much as one. */
export const lengthInWords = (text: string) =>
  UNSPACED.test(text) ? Math.ceil(text.length / 2) : wordsOf(text).length;
