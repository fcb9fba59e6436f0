import { counted } from "../../lib/text/counted.js";
import type { Agent } from "./agent.js";
import { withAnswers } from "./answer-claims.js";
import { assess, writeAssessment } from "./assess.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import { type Findings, gather } from "./findings.js";
import { planCarrying } from "./follow.js";
import { gapQueries, listGaps, wordGaps } from "./list-gaps.js";
import { writeClaims, writeSubQuestions } from "./plan-files.js";
import { quotedByClaims, withheldAmong, writeRawClaims } from "./quoted-sources.js";
import { runAgent } from "./run-agents.js";
import { mayOverlap, sideBySide } from "./side-by-side.js";

async function distinctClaims(context: ResearchRunContext, before: Findings, { engine, lookup }: Agent) {
  const { limit, carry } = planCarrying(context, before, lookup);
  const found = await engine.normaliser.normalise({ topic: before.topic, rawClaims: before.rawClaims, limit });
  // With nothing read there is nothing to weigh a headline claim against, and only carried claims are listed.
  const weighable = before.passages.length > 0 ? found : { ...found, claims: [] };
  const { rawClaims, ...answered } = withAnswers(context, before, weighable, lookup);
  const { claims, fates, contradictions } = carry(answered, rawClaims);
  const withFates = rawClaims.map((raw, index) => ({ ...raw, fate: fates[index] ?? { reason: "not considered" } }));
  return { claims, contradictions, rawClaims: withFates };
}

/** The headline claims are known from phase 1, so their searches need not wait for the other claims. */
async function wordHeadlineGaps(context: ResearchRunContext, before: Findings) {
  if (!mayOverlap(context) || before.passages.length === 0) return undefined;
  const tested = before.topic.headlines.map((statement) => [statement]);
  return runAgent(context, before, { phase: "2", name: "headline-gaps" }, ({ engine }) =>
    wordGaps(engine, before.topic, tested),
  );
}

/** Phase 2: turn raw claims into distinct ones that stand alone, then fix the contradictions and gaps. */
export const normalise: PhaseHandler = {
  phase: "2",
  name: "Normalise",
  async run(context, before) {
    const { topic } = before;
    const [{ result, findings: merged }, early] = await sideBySide(
      runAgent(context, before, { phase: "2", name: "claims" }, (agent) => distinctClaims(context, before, agent)),
      wordHeadlineGaps(context, before),
    );
    const { claims, rawClaims, contradictions } = result;
    const planned = listGaps(context, topic, claims);
    const { result: queries, findings: questioned } = await runAgent(
      context,
      early ? gather(merged, [early.haul]) : merged,
      { phase: "2", name: "gaps" },
      ({ engine }) => gapQueries(engine, { topic, claims }, planned, early?.result ?? []),
    );
    const findings = {
      ...questioned,
      rawClaims,
      claims,
      gaps: planned.map((gap, index) => ({ ...gap, queries: queries[index] ?? [] })),
    };

    await writeRawClaims(context, rawClaims, withheldAmong(context, quotedByClaims(claims)));
    await writeClaims(context, claims, contradictions);
    await writeSubQuestions(context, findings.gaps);
    await writeAssessment(context, findings, assess(context, findings));
    return {
      findings,
      summary: `${counted(claims.length, "claim")}, ${counted(contradictions.length, "contradiction")}, ${counted(planned.length, "gap")}`,
    };
  },
};
