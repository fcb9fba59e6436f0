import { overlaps } from "../../platform/lists.js";
import { memoised } from "../../text/memo.js";
import { monthNumber, monthsOf, type Period, periodName, periodsIn, withoutPeriods } from "../../text/periods.js";
import { countriesIn, countryMentions, withoutCountries } from "../../text/places.js";
import { askedTerms, isAboutThePast, probeOf } from "../../text/question.js";
import { termsOf, wordsOf } from "../../text/terms.js";
import { isCommonWord } from "../../text/wording/grammar.js";
import { initialsOf, namesIn } from "../../text/wording/names.js";
import { type ReadableSource, type Surroundings, sourceHolds } from "./surroundings.js";

/** A source that names no month is taken to speak of one that ended up to this many months before its date. */
const MONTHS_TO_REPORT = 1;
/** What puts an event in the week of its report. */
const OF_ITS_DAY = /\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|yester|to)day|this week)\b/i;
/** "By July" and "since 2019" take in other times. */
const OPEN_ENDED = /\b(?:by|until|before|since|after|as of) (?:\p{L}+ )?(?:\d{1,2},? )?\d{4}\b/iu;
const SENTENCES_TO_NAME = 3;
/** A document says what it is about within this many characters. */
const HEAD_LENGTH = 200;
const WORDS_TO_SUBJECT = 3;
const OPENING_TERMS = 2;

/** The things that a question names. In one that is all in capitals or all in lower case, only a rare word can be one. */
export const namesAsked = memoised((question): string[] => {
  const text = withoutCountries(withoutPeriods(question));
  const words = wordsOf(text).filter((word) => word.length > 3);
  const isTitleCase = words.length > 3 && words.filter((word) => /^\p{Lu}/u.test(word)).length > 0.8 * words.length;
  return isTitleCase ? [] : namesIn(text).map((name) => name.text);
});

/** Whether a text has a name's initials, or a word of it that tells it from others. */
export function holdsName(name: string, holds: (word: string) => boolean): boolean {
  const words = wordsOf(name).map((word) => word.replace(/['’]s$/, ""));
  const rare = words.filter((word) => !isCommonWord(word) && (word.length > 2 || words.length === 1));
  const initials = words.length > 2 && initialsOf(name);
  return (rare.length > 0 ? rare.some(holds) : words.every(holds)) || (!!initials && holds(initials));
}

const spellsOut = (text: string, word: string) =>
  /^[A-Z]{3,6}$/.test(word) && new RegExp(`\\b${[...word].join("[a-z]+[ -](?:(?:of|for|and) )?")}`, "i").test(text);

function isOtherPlace(question: string, { text, before, source }: Surroundings): boolean {
  const asked = countriesIn(question);
  if (asked.length === 0) return false;
  const nearest = [text, before[0] ?? "", source.title ?? ""].map(countriesIn).find((found) => found.length > 0);
  return !!nearest && !overlaps(asked, [...nearest, ...countriesIn(`${before[0]} ${source.title}`)]);
}

const agree = (a: Period, b: Period) =>
  (["year", "month"] as const).every((field) => !a[field] || !b[field] || a[field] === b[field]);

/** `loosely` goes by the source's date alone, since what happened in March can run "until July". */
export function isOtherTime(question: string, { text, source }: Surroundings, { loosely = false } = {}): boolean {
  const [period, ...more] = periodsIn(question);
  if (!period || more.length > 0 || OPEN_ENDED.test(question)) return false;
  const written = source.published_at ? monthNumber(source.published_at) : undefined;
  const [first, last] = monthsOf(period);
  const dated = period.year && written !== undefined;
  const said = periodsIn(text).filter(({ month, year }) => (period.month ? month : year));
  // A file's date is often that of the template or the first version that it was made from.
  const outdatesItsFile = !source.url && said.some((one) => one.year && agree(one, period));
  if (dated && written < first && isAboutThePast(question) && !outdatesItsFile) return true;
  if (loosely && dated && written > last && said.length === 0 && OF_ITS_DAY.test(text)) return true;
  if (said.length > 0 && !loosely) return !said.some((one) => agree(one, period));
  return !!dated && !!period.month && written > last + MONTHS_TO_REPORT && !said.some((one) => agree(one, period));
}

/** Whether a quote is about something other than what was asked: another thing or country. */
export function isOtherSubject(question: string, surroundings: Surroundings): boolean {
  const { source } = surroundings;
  const titled = termsOf(`${source.title} ${source.publisher}`);
  const inDocument = (word: string) =>
    sourceHolds(source, word.toLowerCase().replace(/s$/, "")) ||
    overlaps(termsOf(word), titled) ||
    spellsOut(source.text, word);
  const names = namesAsked(question);
  const absent = names.filter((name) => !holdsName(name, inDocument));
  // A name made of common words, such as "New World", is often put another way.
  const lacksName =
    absent.some((name) => names.length === 1 || !wordsOf(name).every(isCommonWord)) || absent.length > names.length / 2;
  return lacksName || isOtherPlace(question, surroundings);
}

/**
 * What a reader takes for granted in a source and a model has to be told: the country, the time and the subject
 * asked about, where the quote names none and its source fits them. It leads the quote in a prompt, and is never shown.
 */
export function settingOf(question: string, { text, source }: Surroundings): string {
  const named = countriesIn(text).length > 0 ? [] : countryMentions(question);
  const places = named.filter(({ country }) => countriesIn(source.text).includes(country)).map(({ words }) => words);
  const [period] = periodsIn(question);
  const said = periodsIn(text);
  const written = source.published_at ? monthNumber(source.published_at) : undefined;
  const [first, last] = monthsOf(period ?? {});
  const isOfItsTime = written !== undefined && written >= first && written <= last + MONTHS_TO_REPORT;
  const namesItsMonth = !!period?.month && said.some(({ month }) => month === period.month);
  const isOfItsYear = written === undefined || Math.floor(written / 12) === period?.year;
  const fits = period?.year && !said.some(({ year }) => year) && (namesItsMonth ? isOfItsYear : isOfItsTime);
  const setting = [...places, ...(fits ? [periodName(period)] : [])].join(", ");
  const head = `${source.title ?? ""} ${source.text.slice(0, HEAD_LENGTH)}`;
  const subjects =
    namesIn(text).length > 0
      ? []
      : namesAsked(question).filter((name) => holdsName(name, (word) => head.includes(word)));
  return [setting && `In ${setting}: `, ...subjects.map((name) => `${name.replace(/['’]s$/, "")}: `)].join("");
}

/** Whether one of a question's names, if it has any, stands in a quote, shortly before it or in its title. */
export function hasNameNearby(question: string, { text, before, source }: Surroundings): boolean {
  const nearby = [source.title, ...before.slice(0, SENTENCES_TO_NAME), text].join(" ");
  // Initials count in capitals only, or "who" would name a body.
  const isNearby = (word: string) =>
    /^\p{Lu}+$/u.test(word)
      ? nearby.includes(word) || spellsOut(nearby, word)
      : nearby.toLowerCase().includes(word.toLowerCase().replace(/s$/, ""));
  const names = namesAsked(question);
  return names.length === 0 || names.some((name) => holdsName(name, isNearby));
}

/** Whether a sentence that lacks the question's subject opens with another thing's name, or with "the" soon after one. */
export function speaksOfRival(question: string, { text, before: [previous = ""] }: Surroundings): boolean {
  const isRival = (word: string) =>
    /^\p{Lu}\p{Ll}/u.test(word) &&
    !word.split("-").every(isCommonWord) &&
    !question.includes(word.replace(/['’]s$/, ""));
  const opening = wordsOf(text).slice(0, WORDS_TO_SUBJECT);
  return opening.some(isRival) || (opening[0] === "The" && wordsOf(previous).some(isRival));
}

/** Whether a quote is about what a yes/no question opens with: its name, or else its first words. */
export function namesTheSubject(question: string, surroundings: Surroundings): boolean {
  if (namesAsked(question).length > 0) return hasNameNearby(question, surroundings);
  const own = `${surroundings.before[0] ?? ""} ${surroundings.text}`;
  const opening = askedTerms(withoutCountries(probeOf(question))).slice(0, OPENING_TERMS);
  return overlaps(opening, termsOf(own)) || overlaps(countriesIn(question), countriesIn(own));
}

/** Whether a document has any word of a run's scope, or names its country. */
export function speaksOfScope({ title, text }: ReadableSource, scope: string): boolean {
  const whole = `${title ?? ""} ${text}`;
  return overlaps(askedTerms(scope), termsOf(whole)) || overlaps(countriesIn(scope), countriesIn(whole));
}
