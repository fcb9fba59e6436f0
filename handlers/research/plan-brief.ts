import type { Brief, BriefRequest, Topic } from "../../lib/engines/roles/engine.js";
import { groupBy } from "../../lib/platform/lists.js";
import { briefClaims } from "../../lib/results/reports/brief-claims.js";
import { asksOfOwnCase } from "../../lib/text/question.js";
import type { Length } from "../../schemas/common/vocabulary.js";
import type { Agent } from "./agent.js";
import type { Assessment } from "./assess.js";

/** The sub-questions that are the user's own. A comparison has one for each respect, or else for each thing compared. */
function partsOf({ gaps, claims }: Assessment, { parts }: Topic): BriefRequest["parts"] {
  const byAspect = parts.some(({ aspect }) => aspect);
  const asked = gaps.filter(({ kind }) => kind === "headline" || (kind === "focus" && parts.length > 1));
  const titled = groupBy(asked, ({ question, subject, aspect }) => (byAspect ? aspect : subject) ?? question);
  return [...titled].map(([title, own]) => ({
    title: titled.size > 1 ? title : null,
    labels: claims
      .filter(({ claim_id }) => own.some((gap) => gap.claim_ids.includes(claim_id)))
      .map(({ label }) => label),
  }));
}

/** The local writer chooses the claims of the first page, and a chat model writes the report from them. */
export function planBrief({ engine }: Agent, assessment: Assessment, topic: Topic, length: Length): Promise<Brief> {
  return engine.writer.brief({
    question: topic.question,
    claims: briefClaims(assessment),
    parts: partsOf(assessment, topic),
    isDecision: [topic.goal, ...topic.parts.map(({ text }) => text)].some(asksOfOwnCase),
    length,
  });
}
