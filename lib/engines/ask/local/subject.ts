import { ENGLISH_STOP_WORDS } from "../../../text/language.js";
import { UNSPACED, wordsOf } from "../../../text/terms.js";
import { mainVerbAt } from "../../../text/wording/grammar.js";
import type { EarlierTurn } from "../engine.js";
import cues from "./data/follow-ups.json" with { type: "json" };

const UNSPACED_TOPIC = new RegExp(cues.unspaced_topic, "u");
const NOT_YET_THE_SUBJECT = new RegExp(cues.not_yet_the_subject, "iu");
const VERB_FOLLOWS = new RegExp(cues.verb_follows, "iu");
const PREDICATE_FOLLOWS = new RegExp(cues.predicate_follows, "iu");
const NAME = /\p{Lu}[\p{L}\d-]*(?: (?:of |de |van )?\p{Lu}[\p{L}\d-]*| \d+\b)*/gu;
const MAX_TOPIC_WORDS = 12;

const isStopWord = (word: string) => ENGLISH_STOP_WORDS.has(word.toLowerCase()) && !/^\p{Lu}{2,}$/u.test(word);

/** Runs of capitalised words. A question's first word is capitalised whatever it is. */
export function namesIn(text: string, { skipFirst }: { skipFirst: boolean }): string[] {
  return ((skipFirst ? text.replace(/^\S+/, "") : text).match(NAME) ?? [])
    .map((name) => name.replace(/^\S+ /, (first) => (isStopWord(first.trim()) ? "" : first)))
    .filter((name) => !isStopWord(name));
}

/** All that a question is about. */
export const topicOf = (question: string) =>
  UNSPACED.test(question)
    ? question.replace(/[?？。（）()]/g, " ").trim()
    : wordsOf(question)
        .filter((word) => !isStopWord(word))
        .slice(0, MAX_TOPIC_WORDS)
        .join(" ");

/** "The Acme contract" is a contract, and not Acme. */
function withItsNoun(name: string, question: string): string {
  const [before = "", after = ""] = question.split(`the ${name} `);
  const words = wordsOf(after);
  const [noun, next] = words;
  if (!noun || isStopWord(noun) || /[^e]ed$/.test(noun)) return name;
  let isNoun = !PREDICATE_FOLLOWS.test(before) || (!!next && !isStopWord(next));
  if (VERB_FOLLOWS.test(wordsOf(before).at(-1) ?? "")) {
    isNoun = !!next && mainVerbAt([name, ...words], { bare: true }) !== 1;
  }
  return isNoun ? `the ${name} ${noun}` : name;
}

/** The one thing that a question is about: its first name, or else its first noun phrase. */
export function subjectOf(question: string): string {
  if (UNSPACED.test(question)) return UNSPACED_TOPIC.exec(question)?.[1] ?? topicOf(question);
  const [name] = namesIn(question, { skipFirst: true });
  if (name) return withItsNoun(name, question);
  const words = wordsOf(question.replace(NOT_YET_THE_SUBJECT, ""));
  const start = words.findIndex((word) => !isStopWord(word));
  if (start < 0) return topicOf(question);
  const end = words.findIndex((word, at) => at > start && isStopWord(word));
  const phrase = words.slice(start, end < 0 ? undefined : end);
  const lead = words.slice(0, start).join(" ");
  let verbAt = phrase.findIndex((word, at) => at > 0 && /[^e]ed$/.test(word));
  if (VERB_FOLLOWS.test(lead)) {
    verbAt = mainVerbAt(phrase, { bare: true });
    if (verbAt < 0) verbAt = phrase.length - 1;
  }
  return `${/\bthe$/i.test(lead) ? "the " : ""}${phrase.slice(0, verbAt > 0 ? verbAt : undefined).join(" ")}`;
}

/** A name with the nouns that follow it: "Acme floor sealant" in "Does Acme floor sealant last?" */
export function phraseOf({ resolved_question: earlier, subject }: EarlierTurn): string[] {
  const name = subject ?? namesIn(earlier, { skipFirst: true })[0];
  if (!name) return [];
  const [before = "", after = ""] = earlier.split(name);
  const words = wordsOf(/^(?: \p{Ll}+)*/u.exec(after)?.[0] ?? "");
  let end = words.findIndex((word) => isStopWord(word) || /[^e]ed$/.test(word));
  if (VERB_FOLLOWS.test(wordsOf(before.replace(/the $/, "")).at(-1) ?? "")) {
    end = Math.max(0, mainVerbAt([name, ...words], { bare: true }) - 1);
  }
  return [`${/\bthe $/.test(before) ? "the " : ""}${name}`, ...words.slice(0, end < 0 ? undefined : end)];
}
