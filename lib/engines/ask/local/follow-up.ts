import { indexTerms } from "../../../retrieval/ranking/terms.js";
import { withoutCountries } from "../../../text/places.js";
import { askedTerms } from "../../../text/question.js";
import { UNSPACED } from "../../../text/terms.js";
import type { EarlierTurn } from "../engine.js";
import cues from "./data/follow-ups.json" with { type: "json" };
import { namesIn, phraseOf, subjectOf, topicOf } from "./subject.js";

const PRONOUN = new RegExp(cues.pronoun, "u");
const POSSESSIVE = new RegExp(cues.possessive, "u");
const POINTER = new RegExp(cues.pointer, "iu");
const ELLIPSIS = new RegExp(cues.ellipsis, "iu");
const PERSON = new RegExp(cues.person, "iu");
const ASKS_WHO = new RegExp(cues.asks_who, "iu");
const OPENER = new RegExp(cues.opener, "iu");
const EMPTY_IT = new RegExp(cues.empty_it, "iu");
const OWN_ANTECEDENT = new RegExp(cues.own_antecedent, "iu");
const OWN_POSSESSOR = new RegExp(cues.own_possessor, "iu");
const DEFINITE_SUBJECT = new RegExp(cues.definite_subject, "iu");
const PREPOSITION = /\b(?:in|at|on|for|with|of) (?:the )?$/;
const MAX_BARE_TERMS = 2;
const DEFINITE = /\b[Tt]he (\p{Ll}+(?: \p{Ll}+)?)/gu;
const OWN_SUBJECT = /\b(?:of|for|at|in|on) \p{L}|\p{L}['’]s\b(?<!\b(?:what|who|when|where)['’]s)/iu;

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

/** After "Acme floor sealant", "the sealant" is that. */
function withDefiniteNamed(asked: string, history: readonly EarlierTurn[]): string | undefined {
  const definites = [...asked.matchAll(DEFINITE)];
  for (const turn of definites.length > 0 ? history.toReversed() : []) {
    const phrase = phraseOf(turn);
    const whole = phrase.join(" ");
    if (!phrase[0] || asked.includes(phrase[0].replace(/^the /, ""))) continue;
    for (const { 0: said, 1: words = "", index } of definites) {
      const head = [words, words.split(" ")[0] ?? ""].find((one) => whole.endsWith(` ${one}`));
      if (!head) continue;
      const rest = asked.slice(index + said.length - words.length + head.length);
      // "The sealant of Borealis" is another.
      if (!/^ (?:of|from) \p{Lu}/u.test(rest)) return asked.slice(0, index) + (turn.subject ?? whole) + rest;
    }
  }
  return undefined;
}

/** "What about Norway?" keeps the rest and swaps the name, but a place never takes the place of a thing. */
function withOtherName(asked: string, name: string, earlier: string): string | undefined {
  const old = namesIn(earlier, { skipFirst: true }).at(-1);
  if (!old) return undefined;
  const leadOf = (text: string, one: string) => PREPOSITION.exec(text.slice(0, text.indexOf(one)))?.[0];
  const isCountry = (one: string) => withoutCountries(one).trim() === "";
  const lead = leadOf(asked, name) ?? (isCountry(name) ? "in " : undefined);
  if (!lead || leadOf(earlier, old) || isCountry(old)) return earlier.replace(old, () => name);
  return earlier.replace(/[?？]?$/, (mark) => ` ${lead}${name}${mark}`);
}

/** The question with what its "it" or "that" stands for put in. One that stands alone is returned as it is. */
export function resolveFollowUp(asked: string, history: readonly EarlierTurn[]): string {
  const last = history.at(-1);
  if (!last) return asked;
  const earlierSubject = () => last.subject ?? subjectOf(last.resolved_question);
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
    const subject = (PERSON.test(first[0]) && personAnswered(last)) || earlierSubject();
    const ending = first === pronoun ? "" : UNSPACED.test(first[0]) ? "の" : "'s";
    return `${before}${subject}${ending}${after}`;
  }
  if (POINTER.test(asked) || indexTerms(asked).length === 0) return `${asked} (${topicOf(last.resolved_question)})`;
  const whole = withoutOpener(asked);
  const named = withDefiniteNamed(whole, history);
  if (named) return named;
  if (!ELLIPSIS.test(whole)) {
    const leans = lacksSubject(whole) || (whole !== asked && namesIn(whole, { skipFirst: true }).length === 0);
    return leans ? `${whole} (${earlierSubject()})` : asked;
  }
  // "And the price?" keeps the subject.
  const [newName] = namesIn(asked, { skipFirst: true });
  const swapped = newName && withOtherName(asked, newName, last.resolved_question);
  if (swapped) return swapped;
  return `${asked} (${newName ? topicOf(last.resolved_question) : earlierSubject()})`;
}
