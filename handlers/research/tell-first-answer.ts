import { setImmediate } from "node:timers/promises";
import { isOwn } from "../../lib/engines/authority/own-documents.js";
import { toClaim } from "../../lib/engines/judge/to-claim.js";
import type { ReadSource } from "../../lib/runs/decisions.js";
import { withAnswers } from "./answer-claims.js";
import { assess } from "./assess.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { listGaps } from "./list-gaps.js";
import { tellProvisional } from "./tell-provisional.js";

/**
 * A way to tell what the first readings for a question say. There is none for a question of several parts, for a chat
 * model, which would be paid twice, or for the user's own documents, where an amendment is found only later.
 */
export function firstAnswerTeller(run: ResearchRunContext, found: Findings, lookup: ReadSource) {
  const { topic, passages } = found;
  if (topic.parts.length > 1 || run.engine.usesChat("judge") || passages.some((passage) => isOwn(lookup, passage)))
    return undefined;
  // Nothing of this is kept, so it must not count among the run's decisions.
  const context = { ...run, decisions: run.decisions.unkept() };
  return async (readings: Findings["readings"]): Promise<void> => {
    // The models are given the other windows first.
    await setImmediate();
    const headlines = topic.headlines.map((statement) => toClaim(statement, "high", [], true));
    const read = { ...found, readings };
    const { claims } = withAnswers(context, read, { claims: headlines, fates: [], contradictions: [] }, lookup);
    const gaps = listGaps(context, topic, claims).map((gap) => ({ ...gap, queries: [] }));
    const findings = { ...read, claims, gaps };
    const assessment = assess(context, findings);
    if (assessment.conclusion.strength !== "none") await tellProvisional(context, findings, assessment);
  };
}
