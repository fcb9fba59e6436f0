import { rankBy } from "../../platform/lists.js";
import type { RawClaim } from "../../rules/claims/claim.js";
import { type Excerpt, excerptKey, widened } from "../../rules/evidence/judgement.js";
import { isCounted } from "../../rules/evidence/scoring.js";
import { askedTerms } from "../../text/question.js";
import { has } from "../../text/wording/cues.js";
import { standsAlone } from "../../text/wording/standing-alone.js";
import { isOwn } from "../authority/own-documents.js";
import { candidateSentences } from "../judge/candidate-sentences.js";
import { subjectsOf } from "../judge/claim-profile.js";
import { classify } from "../passages/evidence-kind.js";
import { isOtherSubject, isOtherTime } from "../passages/other-scope.js";
import { isCaption, isInMethods, toStatement } from "../passages/statement.js";
import { describeSubject } from "../passages/subject.js";
import { type SourceLookup, sentencesIn } from "../passages/surroundings.js";
import { shareOfQuestion } from "../reading/term-weights.js";
import type { Topic } from "../roles/engine.js";
import { withoutAfterthought } from "./cut.js";
import { withNamesInFull } from "./question-as-read.js";

/** Of one researcher's sentences, only those nearest to the question are handed on. */
const MOST_SENTENCES = 120;

/** A contract's "this Agreement" needs no sentence before it. */
const ITSELF = /\b[Tt]his(?= \p{Lu})/gu;

/** In characters. */
const REACH = 1200;
const OPENING = 500;

/** The sentences of the passages that could be findings: each stands alone, states something and is in scope. */
export function findSentences(
  lookup: SourceLookup,
  { topic, viewpoint, passages }: { topic: Topic; viewpoint: string; passages: readonly Excerpt[] },
): RawClaim[] {
  const questions = topic.parts.filter(({ kind }) => kind === "open").map(({ query }) => query);
  if (questions.length === 0) return [];
  const compared = topic.parts.flatMap(({ subject }) => (subject ? describeSubject(subject) : []));
  const subjects = compared.length > 0 ? compared : subjectsOf(topic);
  const isNamed = subjects.some(({ names }) => names.length > 0);
  const retrieved = new Set(sentencesIn(lookup, passages).map(excerptKey));
  // An answer often stands beside the passage that has the question's words, or in its document's opening.
  const stretches = passages.flatMap((one) => [widened(one, REACH), { ...one, start: 0, end: OPENING }]);
  const found = candidateSentences(lookup, stretches, isNamed ? subjects : []).flatMap(({ quote, surroundings }) => {
    const whole = toStatement(surroundings.text);
    const text = [withoutAfterthought(whole), whole].find((one) =>
      standsAlone(isOwn(lookup, quote) ? one.replace(ITSELF, "the") : one, { knowsSubject: !isNamed }),
    );
    if (!text) return [];
    const isInScope = questions.some(
      (question) => !isOtherSubject(question, surroundings) && !isOtherTime(question, surroundings, { loosely: true }),
    );
    if (
      !isInScope ||
      has("boilerplate", surroundings.text) ||
      /^["“「—]/.test(text) ||
      isCaption(text) ||
      isInMethods(surroundings)
    )
      return [];
    const { kind } = classify(surroundings, text, askedTerms(topic.question));
    // That someone says or urges a thing is a fact about them, and the statement keeps who it is.
    const isTold = kind === "assertion" && (has("speech", text) || has("advocacy", text));
    return isCounted({ stance: "supports", kind }) || isTold
      ? { text, quote, title: surroundings.source.title ?? "" }
      : [];
  });
  const shares = questions.map((question) =>
    shareOfQuestion(
      question,
      found.map(({ text }) => text),
    ),
  );
  const nearness = ({ text, title, quote }: (typeof found)[number]) =>
    Math.max(
      ...shares.map(
        (shareOf, at) =>
          shareOf(withNamesInFull(questions[at] ?? "", text)) +
          shareOf(withNamesInFull(questions[at] ?? "", `${title} ${text}`)),
      ),
    ) +
    Number(retrieved.has(excerptKey(quote))) / 2;
  return rankBy(found, nearness)
    .slice(0, MOST_SENTENCES)
    .map(({ text, quote }) => ({ text, quote, viewpoint }));
}
