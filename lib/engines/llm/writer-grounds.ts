import { addsNoFigure } from "../../ask/llm/check-statement.js";
import { isSameFigure, numbersIn } from "../../text/numbers.js";
import { placeOf } from "../../text/places.js";
import { termsOf, UNSPACED, wordsOf } from "../../text/terms.js";
import type { BriefClaim } from "../engine.js";
import { initialsOf, keysOf, namesIn } from "../local/names.js";

const SPELLED = "two three four five six seven eight nine ten eleven twelve".split(" ");
const SPELLED_NUMBER = new RegExp(`\\b(?:${SPELLED.join("|")})\\b`, "gi");
const UNSPACED_RUN = new RegExp(`(?:${UNSPACED.source}|ー)+`, "gu");
const DATE_PART = /\d{4}-\d\d(?:-\d\d)?|\d{1,2} ?月(?: ?\d{1,2} ?日)?|\b\d{1,2} (?=\p{Lu}\p{Ll}+ \d{4})/gu;

const inDigits = (text: string) =>
  text.replace(SPELLED_NUMBER, (word) => String(SPELLED.indexOf(word.toLowerCase()) + 2));
const datesOf = (claims: readonly BriefClaim[]) =>
  claims.flatMap(({ quotes }) => quotes.flatMap(({ date }) => date ?? []));
const monthOf = (date: string) =>
  new Date(date).toLocaleString("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** All that the model was shown of some claims, with each date as its month and year. */
export const groundsOf = (claims: readonly BriefClaim[]) =>
  [
    ...claims.flatMap(({ statement, quotes }) => [
      statement,
      ...quotes.flatMap(({ text, outlet, origin }) => [text, outlet, origin ?? ""]),
    ]),
    ...datesOf(claims).map(monthOf),
  ].join(";\n");

/** Whether the words bring in a figure or an address that the claims lack. A count of their sources is theirs too. */
export function addsFigure(words: string, claims: readonly BriefClaim[]): boolean {
  const grounds = groundsOf(claims);
  if (
    !addsNoFigure(
      words,
      `${grounds} ${datesOf(claims).join(" ")} ${claims.flatMap(({ tally }) => [tally.for, tally.against]).join("; ")}`,
    )
  )
    return true;
  // That lets any small number by, and "5 degrees" for "2 degrees" is one.
  const given = numbersIn(inDigits(grounds));
  const sources = Math.max(...claims.map(({ tally }) => tally.for + tally.against));
  return numbersIn(inDigits(words.normalize("NFKC").replace(DATE_PART, " "))).some(
    (figure) =>
      !given.some((other) => isSameFigure(figure, other)) &&
      !(Number.isInteger(figure.value) && figure.value <= sources && !given.some(({ unit }) => unit === figure.unit)),
  );
}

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
    .filter(({ text }) => !known.has(placeOf(text) ?? "") && !capitalised(text).every(isKnown));
  const unspaced = namesIn((words.match(UNSPACED_RUN) ?? []).join(" ")).filter(
    ({ text }) => !keysOf(text).every((key) => grounds.includes(key)),
  );
  return [...latin, ...unspaced][0]?.text;
}
