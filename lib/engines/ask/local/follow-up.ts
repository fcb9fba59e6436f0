import { indexTerms } from "../../../retrieval/ranking/terms.js";
import { ENGLISH_STOP_WORDS } from "../../../text/language.js";
import { askedTerms } from "../../../text/question.js";
import { UNSPACED, wordsOf } from "../../../text/terms.js";
import type { EarlierTurn } from "../engine.js";
import cues from "./data/follow-ups.json" with { type: "json" };

const PRONOUN = new RegExp(cues.pronoun, "u");
const POSSESSIVE = new RegExp(cues.possessive, "u");
const POINTER = new RegExp(cues.pointer, "iu");
const ELLIPSIS = new RegExp(cues.ellipsis, "iu");
const PERSON = new RegExp(cues.person, "iu");
const ASKS_WHO = new RegExp(cues.asks_who, "iu");
const UNSPACED_TOPIC = new RegExp(cues.unspaced_topic, "u");
const NOT_YET_THE_SUBJECT = new RegExp(cues.not_yet_the_subject, "iu");
const VERB_FOLLOWS = new RegExp(cues.verb_follows, "iu");
const OPENER = new RegExp(cues.opener, "iu");
const EMPTY_IT = new RegExp(cues.empty_it, "iu");
const OWN_ANTECEDENT = new RegExp(cues.own_antecedent, "iu");
const OWN_POSSESSOR = new RegExp(cues.own_possessor, "iu");
const DEFINITE_SUBJECT = new RegExp(cues.definite_subject, "iu");
const PREDICATE_FOLLOWS = new RegExp(cues.predicate_follows, "iu");
const NAME = /\p{Lu}[\p{L}\d-]*(?: (?:of |de |van )?\p{Lu}[\p{L}\d-]*| \d+\b)*/gu;
const MAX_TOPIC_WORDS = 12;
const MAX_BARE_TERMS = 2;
const DEFINITE = /\b[Tt]he (\p{Ll}+(?: \p{Ll}+)?)/gu;
const OWN_SUBJECT = /\b(?:of|for|at|in|on) \p{L}|\p{L}['’]s\b(?<!\b(?:what|who|when|where)['’]s)/iu;

const isStopWord = (word: string) => ENGLISH_STOP_WORDS.has(word.toLowerCase());

/** Runs of capitalised words. A question's first word is capitalised whatever it is. */
export function namesIn(text: string, { skipFirst }: { skipFirst: boolean }): string[] {
  return ((skipFirst ? text.replace(/^\S+/, "") : text).match(NAME) ?? [])
    .map((name) => name.replace(/^\S+ /, (first) => (isStopWord(first.trim()) ? "" : first)))
    .filter((name) => !isStopWord(name));
}

/** All that a question is about. */
const topicOf = (question: string) =>
  UNSPACED.test(question)
    ? question.replace(/[?？。（）()]/g, " ").trim()
    : wordsOf(question)
        .filter((word) => !isStopWord(word))
        .slice(0, MAX_TOPIC_WORDS)
        .join(" ");

/** "The Acme contract" is a contract, and not Acme. */
async function withItsNoun(name: string, question: string): Promise<string> {
  const [before = "", after = ""] = question.split(`the ${name} `);
  const words = wordsOf(after);
  const [noun, next] = words;
  if (!noun || isStopWord(noun) || /[^e]ed$/.test(noun)) return name;
  let isNoun = !PREDICATE_FOLLOWS.test(before) || (!!next && !isStopWord(next));
  if (VERB_FOLLOWS.test(wordsOf(before).at(-1) ?? "")) {
    const { mainVerbAt } = await import("../../../text/wording/grammar.js");
    isNoun = !!next && mainVerbAt([name, ...words], { bare: true }) !== 1;
  }
  return isNoun ? `the ${name} ${noun}` : name;
}

/** The one thing that a question is about: its first name, or else its first noun phrase. */
async function subjectOf(question: string): Promise<string> {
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
    // The tagger takes a while to load, and most questions never need it.
    const { mainVerbAt } = await import("../../../text/wording/grammar.js");
    verbAt = mainVerbAt(phrase, { bare: true });
    if (verbAt < 0) verbAt = phrase.length - 1;
  }
  return `${/\bthe$/i.test(lead) ? "the " : ""}${phrase.slice(0, verbAt > 0 ? verbAt : undefined).join(" ")}`;
}

/** After "Who built it?", "he" is someone whom the answer named and the question did not. */
function personAnswered({ resolved_question, citations }: EarlierTurn): string | undefined {
  if (!ASKS_WHO.test(resolved_question)) return undefined;
  const names = namesIn(citations[0]?.quote ?? "", { skipFirst: false }).filter(
    (name) => !resolved_question.includes(name),
  );
  return names.find((name) => name.includes(" ")) ?? names[0];
}

/** "What is the budget?" names nothing that has one, where "What is the budget of the school?" does. */
const lacksSubject = (asked: string) =>
  namesIn(asked, { skipFirst: true }).length === 0 &&
  askedTerms(asked).length <= MAX_BARE_TERMS &&
  DEFINITE_SUBJECT.test(asked) &&
  !OWN_SUBJECT.test(asked);

/** A whole question without the "And" that leads into it. */
export const withoutOpener = (asked: string) =>
  OPENER.test(asked) ? asked.replace(OPENER, "").replace(/^./, (letter) => letter.toUpperCase()) : asked;

const nounsAfter = (text: string, name: string) => /^(?: \p{Ll}+){1,2}/u.exec(text.split(name)[1] ?? "")?.[0] ?? "";

/** After "Acme floor sealant", "the sealant" is that. */
function withDefiniteNamed(asked: string, history: readonly EarlierTurn[]): string | undefined {
  for (const { resolved_question: earlier, subject } of history.toReversed()) {
    const [name = subject] = subject ? [] : namesIn(earlier, { skipFirst: true });
    if (!name || asked.includes(name)) continue;
    const after = nounsAfter(earlier, name);
    // In a question, what follows the name is a verb unless an article or a title shows otherwise.
    const isPhrase = !!subject || earlier.includes(`the ${name}`);
    if (!isPhrase || wordsOf(after).slice(0, 1).some(isStopWord)) continue;
    for (const { 0: said, 1: words = "", index } of asked.matchAll(DEFINITE)) {
      const head = [words, words.split(" ")[0]].find((one) =>
        subject ? (name + after).endsWith(` ${one}`) : `${after} `.includes(` ${one} `),
      );
      if (!head) continue;
      const named = subject ?? `the ${name}${after.slice(0, after.indexOf(head) + head.length)}`;
      return asked.slice(0, index) + named + asked.slice(index + said.length - words.length + head.length);
    }
  }
  return undefined;
}

/** The question with what its "it" or "that" stands for put in. One that stands alone is returned as it is. */
export async function resolveFollowUp(asked: string, history: readonly EarlierTurn[]): Promise<string> {
  const last = history.at(-1);
  if (!last) return asked;
  const earlierSubject = async () => last.subject ?? subjectOf(last.resolved_question);
  const possessive = POSSESSIVE.exec(asked);
  const pronoun = PRONOUN.exec(asked);
  const first = pronoun && (!possessive || pronoun.index <= possessive.index) ? pronoun : possessive;
  if (first) {
    const [before, after] = [asked.slice(0, first.index), asked.slice(first.index + first[0].length)];
    const hasOwnSubject =
      /\b(?:and|when|if|because|after|before|for|in) /.test(before) || (first === possessive && before.length > 0);
    if (hasOwnSubject && namesIn(before, { skipFirst: true }).length > 0) return asked;
    const standsAlone =
      EMPTY_IT.test(first[0] + after) ||
      OWN_ANTECEDENT.test(before) ||
      (first === possessive && OWN_POSSESSOR.test(before));
    if (standsAlone) return withDefiniteNamed(asked, history) ?? asked;
    const subject = (PERSON.test(first[0]) && personAnswered(last)) || (await earlierSubject());
    const ending = first === pronoun ? "" : UNSPACED.test(first[0]) ? "の" : "'s";
    return `${before}${subject}${ending}${after}`;
  }
  if (POINTER.test(asked) || indexTerms(asked).length === 0) return `${asked} (${topicOf(last.resolved_question)})`;
  const whole = withoutOpener(asked);
  const named = withDefiniteNamed(whole, history);
  if (named) return named;
  if (!ELLIPSIS.test(whole)) {
    const leans = lacksSubject(whole) || (whole !== asked && namesIn(whole, { skipFirst: true }).length === 0);
    return leans ? `${whole} (${await earlierSubject()})` : asked;
  }
  // "And the price?" keeps the subject. "What about Norway?" keeps the rest, and swaps the name.
  const [newName] = namesIn(asked, { skipFirst: true });
  const oldName = namesIn(last.resolved_question, { skipFirst: true }).at(-1);
  if (newName && oldName) return last.resolved_question.replace(oldName, () => newName);
  return `${asked} (${newName ? topicOf(last.resolved_question) : await earlierSubject()})`;
}
