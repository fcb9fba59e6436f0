import stopWords from "./data/stop-words.json" with { type: "json" };
import { perObject } from "./memo.js";

/** The languages with their own word lists. */
export type Language = "en" | "ja" | "zh" | "other";

export const ENGLISH_STOP_WORDS: ReadonlySet<string> = new Set(stopWords.en.split(" "));

const FOREIGN_STOP_WORDS: ReadonlySet<string> = new Set(stopWords.other_latin.split(" "));

const SAMPLE_LENGTH = 2000;
/** English prose is about two fifths function words; other languages in Latin script share a few of them. */
const ENGLISH_SHARE = 0.15;
const FOREIGN_SHARE = 0.05;
const WORDS_TO_TELL = 25;

const LATIN = /\p{sc=Latin}/u;
const LATIN_WORD = /\p{sc=Latin}+/gu;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Latin text is taken for English unless it shows another language: a table or a dense abstract has few function words. */
export function detectLanguage(text: string): Language {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const beyondAscii = sample.replace(/[^\x80-\uffff]+/g, " ");
  const kana = count(beyondAscii, /[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  const han = count(beyondAscii, /\p{sc=Han}/gu);
  const words = sample.toLowerCase().match(LATIN.test(beyondAscii) ? LATIN_WORD : /[a-z]+/g) ?? [];
  if (kana + han > words.length) return kana > han / 20 ? "ja" : "zh";
  const latin = words.reduce((letters, word) => letters + word.length, 0);
  if (beyondAscii.length > latin && count(sample, /\p{L}/gu) > 2 * latin) return "other";
  const known = words.filter((word) => ENGLISH_STOP_WORDS.has(word)).length;
  if (words.length < WORDS_TO_TELL || known / words.length >= ENGLISH_SHARE) return "en";
  const foreign = words.filter((word) => FOREIGN_STOP_WORDS.has(word) || /[^a-z]/.test(word)).length;
  return foreign > Math.max(known, FOREIGN_SHARE * words.length) ? "other" : "en";
}

/** Reading and indexing both ask it of every document. */
export const languageOf = perObject(({ text }: { text: string }) => detectLanguage(text));

const MOSTLY_ENGLISH = 0.8;

/** The language of a collection. It is English only if nearly all of it is, since English models read nothing else. */
export function mainLanguage(texts: readonly { language: Language; characters: number }[]): Language {
  const totals: Record<Language, number> = { en: 0, ja: 0, zh: 0, other: 0 };
  for (const { language, characters } of texts) totals[language] += characters;
  const { en, ja, zh, other } = totals;
  if (en >= MOSTLY_ENGLISH * (en + ja + zh + other)) return "en";
  if (other > Math.max(ja, zh)) return "other";
  return ja >= zh ? "ja" : "zh";
}
