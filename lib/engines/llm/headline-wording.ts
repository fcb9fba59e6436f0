import { detectLanguage } from "../../text/language.js";
import { kindOf, probeOf } from "../../text/question.js";
import { oneLine, termsOf } from "../../text/terms.js";
import { areOpposed, overlap } from "../../text/wording/comparison.js";
import { has } from "../../text/wording/cues.js";
import { asSentence } from "../../text/wording/rephrase.js";
import type { Topic } from "../roles/engine.js";
import { addsNumber } from "./guards.js";

/** The share of a headline claim's words that come from the user, and of the question's words that it keeps. */
const OWN_WORDS = 0.7;

/** English makes a statement of a question by its verb alone, so any other change is a change of meaning. */
function keepsEveryWord(claim: string, basis: string, request: string): boolean {
  const wanted = termsOf(basis);
  const kept = termsOf(claim).filter((term) => wanted.includes(term));
  return (
    kept.join() === wanted.join() &&
    overlap(claim, request) === 1 &&
    (["hedge", "qualifier"] as const).every(
      (cue) => has(cue, claim) === has(cue, basis) || has(cue, claim) === has(cue, request),
    )
  );
}

/** Whether a claim says, in much the same words, what a yes to the question would. */
export function isYesTo(asked: string, claim: string): boolean {
  const basis = probeOf(asked);
  return (
    overlap(claim, asked) >= OWN_WORDS &&
    overlap(basis, claim) >= OWN_WORDS &&
    !addsNumber(claim, asked) &&
    !addsNumber(basis, claim) &&
    !areOpposed(claim, basis)
  );
}

/** The model's wording of a yes/no question as a claim if it still says what the user asked, and else the question. */
export function headlineFor(asked: string, proposed: readonly string[], { question }: Topic): string {
  const isEnglish = kindOf(asked) === "yes_no" && detectLanguage(asked) === "en";
  const isFaithful = (claim: string) =>
    isYesTo(asked, claim) &&
    !/[?？؟]$/.test(claim) &&
    (!isEnglish || (kindOf(claim) !== "yes_no" && keepsEveryWord(claim, probeOf(asked), question)));
  const faithful = proposed.map(oneLine).find(isFaithful);
  return faithful ? asSentence(faithful) : asked;
}

/** Code knows the forms of a question in three languages. In any other, it is yes/no if the model can state it in its own words. */
export function withForeignQuestion(topic: Topic, proposed: readonly string[]): Topic {
  const [part, ...others] = topic.parts;
  const isForeign = part && part.kind !== "yes_no" && others.length === 0 && /[?؟]$/.test(part.text);
  if (!isForeign || /^(?:wh|how)/i.test(part.text) || headlineFor(part.text, proposed, topic) === part.text)
    return topic;
  return { ...topic, kind: "yes_no", parts: [{ ...part, kind: "yes_no" }], headlines: [part.text, ...topic.headlines] };
}
