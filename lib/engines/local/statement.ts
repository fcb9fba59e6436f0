import type { Origin } from "../../../schemas/evidence.js";
import { FOOTNOTE_MARK } from "../../text/sentences.js";
import { lengthInWords, oneLine, UNSPACED } from "../../text/terms.js";
import { has } from "./cues.js";
import words from "./data/words.json" with { type: "json" };
import { splitClauses, withoutAsides } from "./grammar.js";
import { namesIn, placeOf } from "./names.js";
import { asSentence } from "./question.js";
import { isClause, standsAlone } from "./standing-alone.js";
import type { Surroundings } from "./surroundings.js";

const LEAST_CLAUSE_WORDS = 8;

const DATELINE = /^[\p{Lu}\s,.]{4,30}(?:(?<=, \p{Lu})[\p{Ll}.]+ ?)?(?:\([^)]*\))?(?:\s?[—–]|\s--?)\s?/u;
const SECTION_LABEL = /^(?:\p{Lu}{6,}|AIMS?)(?:[ ,/]+\p{Lu}{3,})*:? (?=[\p{Lu}\d])/u;
const OPENER = new RegExp(
  `^(?:(?:${words.openers}),\\s+|(?:But|And|Yet|So) (?!far)|(?:${words.unspaced_openers})[、，]|We (?:found|find|show|conclude) that |(?:Our|These) (?:\\w+ )?(?:results|findings|data) (?:show|indicate|demonstrate) that )+`,
  "i",
);
const CONNECTIVE =
  /, (?:however|meanwhile|though|too|for example|for instance|by contrast|in fact)(?:,(?! which)|(?=\.$|, which))| also(?= )/g;
const WEEKDAY =
  "(?:on |late |early |last |this )*(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day(?: (?:morning|afternoon|evening|night))?";
const NEAR_PERIOD =
  "(?:(?<=(?:study|report|paper|survey|data) )(?:released|published) )?(?:earlier |late |early |just )?(?<!the )(?:this|last) (?:week(?:end)?|month)|yesterday|today";
/** These mean nothing away from the article's date, which the report prints beside the claim. */
const RELATIVE_TIME = new RegExp(
  `(?<!\\b(?:of|since|by|until|than|from|through|for|in|over|to|on|last|this) )\\b(?:${WEEKDAY}|${NEAR_PERIOD})\\b(?!['’])`,
  "gi",
);

/** "The study" stands alone once it says which. */
function withStudyNamed(text: string, study: Origin | null): string {
  if (study?.type !== "study" || !study.label || text.includes(study.label)) return text;
  const label = study.label.replace(/^The /, "");
  const isLocation = placeOf(label)
    ? !/(?:ish|ch|ese|an|ss)$/.test(label) || /^(?:Japan|Iran|Taiwan)$/.test(label)
    : study.places.some((place) => label.toLowerCase().includes(place));
  const named = (noun: string) => (isLocation ? `${noun} in ${label}` : `${label} ${noun}`);
  const article = (was: string) =>
    (isLocation || placeOf(label) ? (/^[AEIOU]/.test(named("study")) ? "an" : "a") : "the").replace(/^./, (first) =>
      /^[TA]/.test(was) ? first.toUpperCase() : first,
    );
  return text
    .replace(/^(?:This|That|It) (?:is|was) the (?:same )?(study|trial|survey) that/, "The $1")
    .replace(
      /\b([Tt]he|[Tt]his|[Aa]n?) (?:new |same |recent )?((?:\p{Ll}+al )?(?:study|trial|survey|analysis|paper|report|poll))\b(?! (?:by|from|published|in \p{Lu}))/u,
      (_, was: string, noun: string) => `${article(was)} ${named(noun)}`,
    )
    .replace(/^The (researchers|scientists|authors)\b(?! (?:at|from|in|of)\b)/i, (_, noun: string) =>
      named(noun.toLowerCase()),
    );
}

/** A lone surname before a verb becomes the full name by which the document introduced the person. */
function withFullNames(text: string, { before }: Surroundings): string {
  const earlier = before.flatMap(namesIn).map((name) => name.text);
  return namesIn(`by ${text}`).reduce((result, { text: name, end }) => {
    const speaks = !name.includes(" ") && !placeOf(name) && has("speech", text.slice(end - 3, end + 10));
    const full = speaks
      ? earlier.findLast((other) => other.endsWith(` ${name}`) && other.split(" ").length <= 4)
      : undefined;
    return full && !result.includes(full) ? result.replace(name, full) : result;
  }, text);
}

/** The leading clause of a compound sentence, unless what follows limits it or says who spoke. */
function firstClause(text: string): string {
  const [first = text, ...rest] = splitClauses(text);
  const limits = (clause: string) =>
    /^(?:but|although|though|yet)\b/.test(clause) ||
    has("qualifier", clause) ||
    has("retraction", clause) ||
    has("debunk", clause) ||
    has("speech", clause.slice(-60));
  const isWhole =
    text.startsWith(first) &&
    !UNSPACED.test(first) &&
    !/["“]/.test(first) &&
    lengthInWords(first) >= LEAST_CLAUSE_WORDS &&
    isClause(first);
  return isWhole && !rest.some(limits) ? first : text;
}

/** A paper's aims and methods say what was done, not what is so. */
function isInMethods({ text, before }: Surroundings): boolean {
  const labelled = [text, ...before].find((sentence) => SECTION_LABEL.test(sentence));
  return !!labelled && has("method_label", labelled) && !/^[^a-z]*(?:RESULTS|FINDINGS)/.test(labelled);
}

/** A source's sentence trimmed to one statement that makes sense alone, or undefined when it cannot be. */
export function toStatement(
  resolved: string,
  surroundings: Surroundings,
  study: Origin | null,
  subject: string,
): string | undefined {
  const isSentence = /[.。]["”’」]?$/.test(resolved) && /^[\p{Lu}\p{Lo}\p{N}]/u.test(surroundings.text);
  if (!isSentence || isInMethods(surroundings) || has("boilerplate", resolved)) return undefined;
  const timeless = oneLine(
    resolved.replace(FOOTNOTE_MARK, "").replace(DATELINE, "").replace(SECTION_LABEL, "").replace(RELATIVE_TIME, ""),
  ).replace(/^[\s,]+/, "");
  const trimmed = oneLine(withoutAsides(timeless.replace(OPENER, "")).replace(CONNECTIVE, ""))
    .replace(/ ([,.])/g, "$1")
    .replace(/,,/g, ",")
    .replace(/, (?:published|released),|(?<=\b(?:said|reported|found|announced) that),/g, "")
    .replace(/(?<!was|were|been) (?:published|released)\.$/, ".")
    .replace(/^(?:A separate|Another|A second) (?=[^aeiou](?:\w+ )?\w*\b(?<=study|trial|survey|report|poll))/, "A ");
  const statement = asSentence(withFullNames(withStudyNamed(asSentence(firstClause(trimmed)), study), surroundings));
  return standsAlone(statement, statement.toLowerCase().indexOf(subject.toLowerCase())) ? statement : undefined;
}
