import { isSameFigure, numbersIn } from "../../text/numbers.js";
import { placeOf } from "../../text/places.js";
import { termsOf, UNSPACED, wordsOf } from "../../text/terms.js";
import { isCommonWord } from "../../text/wording/grammar.js";
import { initialsOf, keysOf, namesIn } from "../../text/wording/names.js";
import { inDigits as allInDigits } from "../statements/particulars.js";
import { hasCue } from "./wording.js";

/** Counts up to here are often spelled out in a source, or are the model's own count of what it lists. */
const SMALL_COUNT = 12;
const ADDRESS = /(?:\w+:\/\/|www\.)[^\s)\]>"”]*[\w/]/g;
const SPELLED = "two three four five six seven eight nine ten eleven twelve".split(" ");
const SPELLED_NUMBER = new RegExp(`\\b(?:${SPELLED.join("|")})\\b`, "gi");
/** A source's "tripled" or "sixth" gives a number too. */
const IMPLIED_NUMBERS = [
  "second|twice|doubl|hal[fv]|both",
  "third|tripl|trebl",
  "fourth|quarter|quadrupl",
  "fifth",
  "sixth",
  "seventh",
  "eighth",
  "ninth",
  "tenth|decade",
  "eleventh",
  "twelfth|dozen",
].map((words) => new RegExp(`\\b(?:${words})`, "i"));
const UNSPACED_RUN = new RegExp(`(?:${UNSPACED.source}|ー)+`, "gu");
const DATE_PART = /\d{4}-\d\d(?:-\d\d)?|\d{1,2} ?月(?: ?\d{1,2} ?日)?|\b\d{1,2} (?=\p{Lu}\p{Ll}+ \d{4})/gu;

const inDigits = (text: string) =>
  text.replace(SPELLED_NUMBER, (word) => String(SPELLED.indexOf(word.toLowerCase()) + 2));

/** Whether every figure and web address of a model's own words is in the text that they rest on. */
export function addsNoFigure(words: string, grounds: string): boolean {
  const given = numbersIn(`${grounds};\n${allInDigits(grounds)}`);
  const digits = new Set(grounds.normalize("NFKC").match(/\d+/g)?.map(Number));
  return (
    numbersIn(words).every(
      (figure) =>
        given.some((other) => isSameFigure(figure, other)) ||
        (figure.unit !== "%" && Number.isInteger(figure.value) && figure.value <= SMALL_COUNT) ||
        (figure.unit !== "%" && digits.has(figure.value)),
    ) && (words.match(ADDRESS) ?? []).every((address) => grounds.includes(address))
  );
}

/** `addsNoFigure` lets any small number by, and "5 degrees" for "2 degrees" is one. A count up to `mostCounted` may be the writer's own. */
export function changesSmallFigure(words: string, grounds: string, mostCounted = 0): boolean {
  const given = numbersIn(`${inDigits(grounds)};\n${allInDigits(grounds).replace(/\b1\b/g, "")}`);
  return numbersIn(inDigits(words.normalize("NFKC").replace(DATE_PART, " "))).some(
    (figure) =>
      !(figure.unit !== "%" && IMPLIED_NUMBERS[figure.value - 2]?.test(grounds)) &&
      !given.some((other) => isSameFigure(figure, other)) &&
      !(
        Number.isInteger(figure.value) &&
        figure.value <= mostCounted &&
        !given.some(({ unit }) => unit === figure.unit)
      ),
  );
}

/** Whether the words give a cause where their grounds give none. An entailer often takes "after" for "because". */
export const addsCause = (words: string, grounds: string) => hasCue("cause", words) && !hasCue("any_cause", grounds);

/** "Big-city" has its capital from opening a sentence. */
const isCommonCompound = (word: string) =>
  /^\p{Lu}\p{Ll}*-[\p{Ll}\d-]+$/u.test(word) && isCommonWord(word.split("-")[0] ?? "");

/** The first name in the words that the grounds lack. */
export function addedName(words: string, grounds: string, { everyCapital }: { everyCapital: boolean }) {
  const spaced = (text: string) => text.normalize("NFKC").replace(UNSPACED_RUN, " and, ");
  const known = new Set([
    ...termsOf(grounds),
    ...wordsOf(spaced(grounds)).flatMap((word) => placeOf(word) ?? []),
    ...namesIn(spaced(grounds)).flatMap(({ text }) =>
      [placeOf(text) ?? [], initialsOf(text)?.toLowerCase() ?? []].flat(),
    ),
  ]);
  const isKnown = (word: string) =>
    known.has(placeOf(word) ?? word.toLowerCase().replaceAll(".", "")) ||
    termsOf(word).every((term) => term.length < 2 || known.has(term));
  // "Tarn-based" names Tarn.
  const capitalised = (name: string) => name.split(/[ -]/).filter((word) => /^\p{Lu}/u.test(word));
  const latin = namesIn(spaced(words))
    .filter(({ text, start }) => everyCapital || (start > 0 && /\p{Lu}.*\p{Lu}/u.test(text)))
    .filter(({ text, start }) => start > 0 || !isCommonCompound(text))
    .filter(({ text }) => !known.has(placeOf(text) ?? "") && !capitalised(text).every(isKnown));
  const unspaced = namesIn((words.match(UNSPACED_RUN) ?? []).join(" ")).filter(
    ({ text }) => !keysOf(text).every((key) => grounds.includes(key)),
  );
  return [...latin, ...unspaced][0]?.text;
}
