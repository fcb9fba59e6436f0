import { stemmer } from "stemmer";
import { ENGLISH_STOP_WORDS } from "../../text/language.js";
import { memoised } from "../../text/memo.js";
import functionWords from "./data/function-words.json" with { type: "json" };

/** Everything that decides a text's index terms. Raise the number when this file changes them. */
export const TERMS_VERSION = `1 ${[...ENGLISH_STOP_WORDS].join(" ")}`;

export interface QueryTerm {
  term: string;
  /** False for a fragment, such as the 4 of 2026.4.10: it adds to a match's score but does not make a match. */
  decisive: boolean;
}

/** Scripts indexed by pairs of characters. Hangul has spaces, but its particles stick to their words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = String.raw`(?:[a-zA-Z\d]|(?![\0-\x7f${UNSPACED}])[\p{L}\p{N}\p{M}]){1,64}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]{1,4096})|${WORD}(?:[-.:_]${WORD}){0,8}(?:(?:\+\+|#)(?![a-zA-Z]))?`,
  "gu",
);
const HAN = /\p{sc=Han}/u;
const FUNCTION_WORDS = new Set(`${functionWords.ja} ${functionWords.zh}`.split(" "));
const MAX_QUERY_LENGTH = 2000;

const segmenter = new Intl.Segmenter("ja", { granularity: "word" });

/** Most words are such, and need no normalising. */
const PLAIN_WORD = /^[a-zA-Z]{1,64}$/;

function tokensOf(text: string) {
  const plain = text
    .normalize("NFKC")
    .replace(/[\u00AD\u200B\u2060]|(?<=\d),(?=\d{3}(?!\d))/g, "")
    .replace(/\u2010/g, "-");
  // `matchAll` would copy the pattern, which takes longer than reading a short text.
  const tokens: RegExpExecArray[] = [];
  for (let token = TOKEN.exec(plain); token; token = TOKEN.exec(plain)) tokens.push(token);
  return tokens;
}

const stem = memoised((word) => (/^[a-z]+$/.test(word) ? stemmer(word) : word));

const withoutAccents = (word: string) =>
  /[\x80-\uffff]/.test(word)
    ? word
        .normalize("NFD")
        .replace(/(?<=[a-z])\p{M}+/gu, "")
        .normalize("NFC")
    : word;

/** A compound gives its parts, then itself without hyphens: `COVID-19` and `covid19` both give covid, 19, covid19. */
function analyseWord(token: string): string[] {
  const word = withoutAccents(token.toLowerCase());
  // WHO, IT and U.S. are names, whatever they spell.
  if (/^(?:[a-z]\.)+[a-z]$/.test(word)) return [word.replaceAll(".", "")];
  if (ENGLISH_STOP_WORDS.has(word))
    return /^[A-Z]{2,3}$/.test(token) && !/^(?:and|the|not|or|of)$/.test(word) ? [word] : [];
  if (PLAIN_WORD.test(word)) return [stem(word)];
  const parts = word.split(/[-.:_]|(?<=[a-z]{3})(?=\d)/);
  if (parts.length === 1) return [stem(word)];
  return [...parts.filter((part) => !ENGLISH_STOP_WORDS.has(part)), word.replaceAll("-", "")].map(stem);
}

const wordTerms = memoised(analyseWord);

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1
    ? characters
    : characters.slice(1).map((character, index) => characters[index] + character);
}

/** Porter stems less stop words; for unspaced text, every pair of characters and every ideograph. */
export function indexTerms(text: string): string[] {
  if (PLAIN_WORD.test(text)) return analyseWord(text);
  const terms: string[] = [];
  for (const [token, run] of tokensOf(text)) {
    if (!run) terms.push(...wordTerms(token));
    else terms.push(...pairsOf(run), ...(run.length > 1 ? [...run].filter((character) => HAN.test(character)) : []));
  }
  return terms;
}

/** The terms of a run's content words. A pair that spans two words says little about the subject. */
function contentTerms(run: string): string[] {
  const words = [...segmenter.segment(run)].map(({ segment }) => segment);
  return words.filter((word) => !FUNCTION_WORDS.has(word) && (word.length > 1 || HAN.test(word))).flatMap(pairsOf);
}

/** A query's distinct terms, from its first 2,000 characters. */
export function queryTerms(query: string): QueryTerm[] {
  const all: string[] = [];
  const decisive = new Set<string>();
  for (const [token, run] of tokensOf(query.slice(0, MAX_QUERY_LENGTH))) {
    const terms = run ? pairsOf(run) : wordTerms(token);
    const content = run ? contentTerms(run) : terms.filter((term) => terms.length === 1 || !/^(?:\d+|.)$/.test(term));
    all.push(...terms, ...content);
    for (const term of content) decisive.add(term);
  }
  return [...new Set(all)].map((term) => ({ term, decisive: decisive.size === 0 || decisive.has(term) }));
}
