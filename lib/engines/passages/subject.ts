import type { Evidence } from "../../../schemas/evidence.js";
import { ENGLISH_STOP_WORDS } from "../../text/language.js";
import { memoised } from "../../text/memo.js";
import { coverage, termsOf, UNSPACED, wordsOf } from "../../text/terms.js";
import { has } from "../../text/wording/cues.js";
import { isCommonWord, tagWords } from "../../text/wording/grammar.js";
import { initialsOf } from "../../text/wording/names.js";
import { keywordsOf } from "../../text/wording/rephrase.js";
import { type Surroundings, sourceHolds } from "./surroundings.js";

const SENTENCES_BACK = 3;
const UNSPACED_SHARE = 0.75;

export interface Subject {
  phrase: string;
  terms: readonly string[];
  /** The terms that name one thing, such as a brand. Without them a sentence is about something else. */
  names: readonly string[];
  /** What "it" stands for: the phrase up to its last name, since "Acme filter price" is not a thing. */
  thing: string;
  head: string | undefined;
  initials: string | undefined;
}

export function describeSubject(text: string): Subject {
  const phrase = text.replace(/^(?:the|an?) /i, "");
  const words = wordsOf(keywordsOf(phrase.split(/ (?:of|in|for|on|with|from|at|among) /)[0] ?? phrase));
  const isName = (word: string, index: number) =>
    !UNSPACED.test(word) &&
    ((!isCommonWord(word) && !word.includes("-")) || ((index > 0 || phrase !== text) && /^\p{Lu}/u.test(word)));
  const lastName = words.findLast(isName);
  return {
    phrase,
    thing: lastName ? phrase.slice(0, phrase.lastIndexOf(lastName) + lastName.length) : phrase,
    terms: termsOf(keywordsOf(phrase)),
    names: termsOf(
      words.filter((word, index) => isName(word, index) || /^\p{Lu}$/u.test(words[index + 1] ?? "")).join(" "),
    ),
    head: termsOf(words.join(" ")).at(-1),
    initials: initialsOf(phrase),
  };
}

/** "Unlike X, …" is about something other than X. */
const SPACED_CONTRAST = /\b(?:unlike|instead of|rather than|versus|as opposed to|in contrast (?:to|with))\b[^,.;]*/giu;
/** This tries twenty lengths at every character, so it is kept for a text that has one of its endings. */
const ANY_CONTRAST = new RegExp(
  `${SPACED_CONTRAST.source}|[^、。]{1,20}と(?:は)?(?:異なり|違い)|与[^，。]{1,20}不同`,
  "giu",
);

const withoutContrasts = memoised((text) =>
  text.replace(/異なり|違い|不同/.test(text) ? ANY_CONTRAST : SPACED_CONTRAST, " "),
);

/** `partial` is the subject's kind of thing without all of its words, as "masks" is for "face masks". */
export function mentions(subject: Subject, text: string): "full" | "partial" | "none" {
  const spoken = withoutContrasts(text);
  if (subject.initials && spoken.includes(subject.initials) && wordsOf(spoken).includes(subject.initials))
    return "full";
  const terms = termsOf(spoken);
  const share = coverage(subject.terms, terms);
  if (UNSPACED.test(subject.phrase))
    return share >= UNSPACED_SHARE
      ? "full"
      : share >= 0.5 && coverage(subject.names, terms) === Math.sign(subject.names.length)
        ? "partial"
        : "none";
  if (subject.names.length > 0) return coverage(subject.names, terms) === 1 ? "full" : "none";
  return share === 1
    ? "full"
    : terms.includes(subject.head ?? "") || (subject.terms.length > 2 && share >= 0.5)
      ? "partial"
      : "none";
}

/** Whether the document calls the subject by this noun: "the alloy X", "X, a cheap alloy", "X is an alloy". */
function isCalled(subject: Subject, noun: string, sentences: readonly string[]): boolean {
  if (termsOf(noun)[0] === subject.head) return true;
  if (subject.phrase.toLowerCase().endsWith(noun) && noun.length >= 5) return true;
  const described = new RegExp(
    `\\b${noun} ([\\w-]+(?: [\\w-]+)?)|([\\w-]+(?: [\\w-]+)?)(?:,| is| was) (?:an?|the) (?:[\\w-]+ ){0,3}${noun}(?=[,.;]| (?:that|which|used|for|to|from|made|sold|with)\\b)`,
    "gi",
  );
  const naming = sentences.filter((sentence) => sentence.toLowerCase().includes(noun.toLowerCase()));
  return naming.some((sentence) =>
    [...sentence.matchAll(described)].some(
      ([, after, before]) =>
        mentions(subject, after ?? before ?? "") !== "none" &&
        (!after || subject.terms.includes(termsOf(after.split(" ")[0] ?? "")[0] ?? "")),
    ),
  );
}

/** Whether a sentence brings in another thing of the same kind. */
function namesRival(subject: Subject, noun: string, sentence: string): boolean {
  if (new RegExp(`\\b(?:another|other|different|rival|second|competing) (?:[\\w-]+ )?${noun}`, "i").test(sentence))
    return true;
  const isOtherName = (word = "") =>
    /^[\p{L}-]+$/u.test(word) && !isCommonWord(word) && mentions(subject, word) === "none";
  const named = [...sentence.matchAll(new RegExp(`\\b${noun},? (?:called )?([\\w-]+)`, "gi"))].map(([, name]) => name);
  return named.some(isOtherName) || (mentions(subject, sentence) === "none" && isOtherName(wordsOf(sentence)[0]));
}

/** "The device" can stand for something named before. "The first device to" and "the device called" bring in their own. */
const DEFINITE =
  /\b([Tt]he|[Tt]his) (?!first|second|third|only|other|new|old|best|next|last|same|latest|most)([a-z-]+)(?=(?: ([a-z]+))?)/g;
const RESTRICTED = /^ (?:that|called|known|named|of|to|proven|\p{Lu})/u;

/** The phrase, such as "the device" or "It", by which a sentence that does not name the subject speaks of it. */
function findReferent(subject: Subject, { text, before, after, source }: Surroundings): Evidence["referent"] {
  const found = (phrase: string) => ({ phrase, means: subject.thing });
  const [previous = ""] = before;
  const pronoun = /^(?:It|They)\b(?!['’]| (?:is|was) (?:\w+ ){1,2}(?:that|to)\b)|^(?:これ|それ|同製品|同薬|它)/u.exec(
    text,
  )?.[0];
  if (pronoun === "They" && !/s$/.test(subject.thing)) return null;
  if (pronoun)
    return mentions(
      subject,
      UNSPACED.test(previous)
        ? previous.slice(0, subject.phrase.length + 2)
        : wordsOf(previous)
            .slice(0, subject.terms.length + (/^(?:We|I) /.test(previous) && pronoun === "It" ? 4 : 1))
            .join(" "),
    ) === "full"
      ? found(pronoun)
      : null;
  const recent = before.slice(0, SENTENCES_BACK);
  const named = recent.findIndex((sentence) => mentions(subject, sentence) === "full");
  if (named < 0) return null;
  const document = [source.title ?? "", ...before, ...after];
  for (const { 1: article, 2: first = "", 3: second = "", index } of text.matchAll(DEFINITE)) {
    const noun = [second, first].find(
      (word) => word && !ENGLISH_STOP_WORDS.has(word) && !has("study", word) && isCalled(subject, word, document),
    );
    if (!noun || [text, ...recent.slice(0, named + 1)].some((sentence) => namesRival(subject, noun, sentence)))
      continue;
    const phrase = noun !== second ? `${article} ${first}` : `${article} ${first} ${second}`;
    if (!RESTRICTED.test(text.slice(index + phrase.length))) return found(phrase);
  }
  return null;
}

/** In an article on "heat pumps", plain "pumps" are those, and "water pumps" are not. */
function isShortFor(subject: Subject, { text, source }: Surroundings): boolean {
  const words = text.split(" ");
  const at = words.findIndex((word) => termsOf(word)[0] === subject.head);
  const modified =
    at > 0 && /\w$/.test(words[at - 1] ?? "") && ["NOUN", "PROPN", "ADJ"].includes(tagWords(words)[at - 1] ?? "");
  return !UNSPACED.test(text) && !modified && sourceHolds(source, subject.phrase.toLowerCase().replace(/s$/, ""));
}

/** The sentence with the subject named, if it speaks of it at all. */
export function resolveSubject(subject: Subject, surroundings: Surroundings) {
  const named = subject.terms.length === 0 ? "full" : mentions(subject, surroundings.text);
  const mention = named === "partial" && isShortFor(subject, surroundings) ? "full" : named;
  const referent = mention === "full" ? null : findReferent(subject, surroundings);
  if (!referent) return { text: surroundings.text, mention, referent };
  const isLowerCase = surroundings.before.some((sentence) => sentence.includes(referent.means.toLowerCase()));
  const means = isLowerCase ? referent.means.toLowerCase() : referent.means;
  const text = surroundings.text.replace(new RegExp(`${referent.phrase}(?![a-z-])`), () => means);
  return { text, mention: "full" as const, referent: { ...referent, means } };
}

/** An entailer does not know that "Acme" is the claim's "Acme water filter", so the short form is spelled out for it. */
export function spellOut(subject: Subject, text: string): string {
  if (UNSPACED.test(text) || coverage(subject.terms, termsOf(text)) === 1) return text;
  const words = text.split(" ");
  const isPart = (word = "") => termsOf(word).length > 0 && coverage(termsOf(word), subject.terms) === 1;
  const start = words.findIndex(
    (word) => word === subject.initials || termsOf(word)[0] === (subject.names[0] ?? subject.head),
  );
  if (start < 0) return text;
  let end = start + 1;
  while (isPart(words[end]) && /\w$/.test(words[end - 1] ?? "")) end++;
  return [
    ...words.slice(0, start),
    subject.phrase + (/\W*$/.exec(words[end - 1] ?? "")?.[0] ?? ""),
    ...words.slice(end),
  ].join(" ");
}
