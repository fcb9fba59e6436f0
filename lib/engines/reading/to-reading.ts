import { bareExcerpt } from "../../rules/evidence/judgement.js";
import { periodsIn } from "../../text/periods.js";
import { askedTerms, asksWhatMayBe, asStatement, isAboutThePast, wantedBy } from "../../text/question.js";
import { bearingClause, namesAnEffect } from "../../text/wording/comparison.js";
import { has, without } from "../../text/wording/cues.js";
import { classify, reportsFinding, retractionIn } from "../passages/evidence-kind.js";
import { isOtherTime, namesTheSubject } from "../passages/other-scope.js";
import { isConclusion } from "../passages/papers.js";
import { type SourceLookup, surroundingsOf } from "../passages/surroundings.js";
import type { ClosedQuestion, RankedWindow, Reading, Standing } from "../roles/reader.js";
import { boundIn } from "./bounds.js";

/** What a model makes of a window, before the rules. */
export type Proposal = Pick<Reading, "stance" | "answer" | "certainty" | "standing" | "reason"> &
  Partial<Pick<Reading, "referent" | "denied">>;

export const noAnswer = (reason: string): Proposal => ({
  stance: "neutral",
  answer: null,
  certainty: 0,
  standing: "weak",
  reason,
});

/** A yes or a no. */
export function said(isYes: boolean, certainty: number, standing: Standing, reason?: string): Proposal {
  reason ??= `it answers ${isYes ? "yes" : "no"}`;
  return { stance: isYes ? "supports" : "refutes", answer: null, certainty, standing, reason };
}

/** What is left of a wish's vote. */
const WISH_SHARE = 0.3;

function isOnlyWished({ text: question }: ClosedQuestion, clause: string): boolean {
  const isWish = (text: string) => has("hedge", text) || has("wish", text);
  // A study "suggests" that something "may" be so, and that is its result.
  const isResult = reportsFinding(clause) && !has("wish", without("finding", clause));
  const isForecast = isAboutThePast(question) && /\bwill\b.*\d/.test(clause) && wantedBy(question) === "figure";
  return (isWish(clause) || isForecast) && !isResult && !isWish(question) && !asksWhatMayBe(question);
}

/** "The pier is no longer closed" is no denial that it ever was. */
const onlyTellsItsEnd = (question: string, clause: string) =>
  isAboutThePast(question) && periodsIn(question).length === 0 && has("ended", clause) && !has("ended", question);

/** Whether something works takes a finding or a report. That something happened can be taken from anyone who is not urging it. */
function kindFor(question: string, clause: string, kind: Reading["kind"]): Reading["kind"] {
  if (kind !== "assertion" && kind !== "opinion") return kind;
  const asksWhatWasSaid =
    has("speech", question) || has("advocacy", question) || has("advocacy", question.replace(/\b\w+e\b/g, "$&d"));
  const isUrged = has("advocacy", clause) || has("opinion", clause) || (namesAnEffect(question) && !boundIn(question));
  return isUrged && !asksWhatWasSaid ? kind : "report";
}

/** Holds a proposal to the rules on wishes, on time and on who is speaking. */
export function toReading(
  lookup: SourceLookup,
  question: ClosedQuestion,
  window: RankedWindow,
  proposal: Proposal,
  judgedBy: string,
): Reading {
  const around = surroundingsOf(lookup, window);
  const { text } = around;
  const clause = bearingClause(`${asStatement(question.text)} ${proposal.answer ?? ""}`, text, []);
  const isPaper = isConclusion(lookup, window);
  const { kind, origin } = classify(around, clause, askedTerms(question.text));
  const reading: Reading = {
    referent: null,
    ...proposal,
    quote: bareExcerpt(window),
    window,
    kind: isPaper ? "finding" : kindFor(question.text, clause, kind),
    origin,
    ...retractionIn(text, origin),
    judgedBy,
  };
  // A statement with another date or name than its source is wrong, and not about something else.
  if (question.isStatement) return reading;
  const affirms = proposal.stance === "supports";
  const asksOfAMonth = periodsIn(question.text).some(({ month }) => month);
  if ((affirms || asksOfAMonth) && !isPaper && isOtherTime(question.text, around))
    return { ...reading, ...noAnswer("it is about another time") };
  if (proposal.stance === "refutes" && !isPaper && onlyTellsItsEnd(question.text, clause))
    return { ...reading, ...noAnswer("it says that it has ended, and not that it never was") };
  if (
    question.kind === "yes_no" &&
    proposal.stance !== "neutral" &&
    !isPaper &&
    !proposal.referent &&
    !namesTheSubject(question.text, around)
  )
    return { ...reading, ...noAnswer("it is about someone or something else") };
  if (!affirms || isPaper || !isOnlyWished(question, clause)) return reading;
  if (question.kind === "yes_no") return { ...reading, ...noAnswer("it speaks of a plan or a possibility") };
  const standing = isAboutThePast(question.text) || reading.standing === "weak" ? "weak" : "plausible";
  return {
    ...reading,
    standing,
    kind: "unsure",
    certainty: WISH_SHARE * reading.certainty,
    reason: "it speaks of a plan or a possibility",
  };
}
