import type { CostEstimate, PlannedQuestion, ResearchPlan } from "../../../../schemas/plan.js";
import { linesOf } from "./lines.js";

/** A plan as it is being edited. */
export interface PlanDraft {
  /** What it was made for. It does not serve another question. */
  topic: string;
  subject: string;
  assumptions: string[];
  parts: { question: string; searches: string; planned?: PlannedQuestion }[];
  /** With the request that it is true of. */
  priced?: { estimate: CostEstimate; request: string };
}

export const topicOf = ({ text, focus }: { text: string; focus: string }) => `${text.trim()}\n${focus.trim()}`;

export const planDraftOf = (
  topic: string,
  { subject = "", assumptions = [], sub_questions }: ResearchPlan,
): PlanDraft => ({
  topic,
  subject,
  assumptions,
  parts: sub_questions.map((planned) => ({
    question: planned.question,
    searches: (planned.searches ?? []).map(({ query }) => query).join("\n"),
    planned,
  })),
});

/** A claim says what a yes to its question would, so it goes when the question is reworded. */
export const planOf = ({ subject, assumptions, parts }: PlanDraft): ResearchPlan => ({
  ...(subject.trim() && { subject }),
  assumptions,
  sub_questions: parts
    .filter(({ question, searches }) => question.trim() || searches.trim())
    .map(({ question, searches, planned }) => ({
      question,
      ...(planned?.claim && planned.question === question && { claim: planned.claim }),
      searches: linesOf(searches).map((query) => planned?.searches?.find((one) => one.query === query) ?? { query }),
    })),
});
