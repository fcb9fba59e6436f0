import type { Brief, BriefRequest, Topic } from "../../lib/engines/roles/engine.js";
import { groupBy } from "../../lib/platform/lists.js";
import { briefClaims } from "../../lib/results/reports/brief-claims.js";
import { asksOfOwnCase } from "../../lib/text/question.js";
import type { Length } from "../../schemas/common/vocabulary.js";
import type { Agent } from "./agent.js";
import { type Assessment, labelAt } from "./assess.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { runAgent } from "./run-agents.js";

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

/** An outline needs only the claims' words. The sections of a question in several parts are those parts. */
export function outlineEarly(context: ResearchRunContext, findings: Findings) {
  const { question, parts } = findings.topic;
  const claims = findings.claims.flatMap(({ statement, headline, answer }, index) =>
    headline || answer || parts.length > 1 ? [] : { label: labelAt(index), statement },
  );
  return runAgent(
    context,
    findings,
    { phase: "3", name: "outline" },
    async ({ engine }) =>
      (await engine.writer.outline?.({ question, claims, length: context.settings.length })) ?? null,
  );
}

/** The local writer chooses the claims of the first page, and a chat model writes the report from them. */
export function planBrief(
  { engine }: Agent,
  assessment: Assessment,
  { topic, topics }: Findings,
  length: Length,
): Promise<Brief> {
  return engine.writer.brief({
    question: topic.question,
    claims: briefClaims(assessment),
    parts: partsOf(assessment, topic),
    isDecision: [topic.goal, ...topic.parts.map(({ text }) => text)].some(asksOfOwnCase),
    length,
    ...(topics && { topics }),
  });
}
