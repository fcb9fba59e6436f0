import { locate } from "../../lib/evidence/locator.js";
import { unique } from "../../lib/lists.js";
import { withAnswers } from "./answer-claims.js";
import { assess, writeAssessment } from "./assess.js";
import type { PhaseHandler } from "./context.js";
import { planCarrying } from "./follow.js";
import { gapQueries, listGaps } from "./list-gaps.js";
import { runAgent } from "./run-agents.js";

/** Phase 2: turn raw claims into distinct ones that stand alone, then fix the contradictions and gaps. */
export const normalise: PhaseHandler = {
  phase: "2",
  name: "Normalise",
  checkpoint: "Claims Normalized",
  async run(context, before) {
    const { artifacts, shelf } = context;
    const { topic } = before;
    const { limit, carry } = planCarrying(context, before);
    const request = { topic, rawClaims: before.rawClaims, limit };
    const { result: found, findings: merged } = await runAgent(
      context,
      before,
      { phase: "2", name: "claims" },
      ({ engine }) => engine.normaliser.normalise(request),
    );
    // With nothing read there is nothing to weigh a headline claim against, and only carried claims are listed.
    const { rawClaims, ...answered } = withAnswers(
      context,
      before,
      before.passages.length > 0 ? found : { ...found, claims: [] },
    );
    const normalised = carry(answered, rawClaims);
    const { claims } = normalised;
    const planned = listGaps(context, topic, claims);
    const { result: queries, findings: questioned } = await runAgent(
      context,
      merged,
      { phase: "2", name: "gaps" },
      ({ engine }) => gapQueries(engine, topic, planned, claims),
    );
    const findings = {
      ...questioned,
      rawClaims,
      claims,
      gaps: planned.map((gap, index) => ({ ...gap, queries: queries[index] ?? [] })),
    };

    await artifacts.writeLines(
      "raw_claims.jsonl",
      rawClaims.map(({ text, quote, viewpoint }, index) => {
        const source = shelf.get(quote.sourceId);
        const fate = normalised.fates[index] ?? { reason: "not considered" };
        return {
          claim_text: text,
          source_id: source.source_id,
          source_url: source.url,
          published_at: source.published_at,
          viewpoint,
          ...locate(source, quote),
          claim_id: "claimId" in fate ? fate.claimId : null,
          exclusion_reason: "reason" in fate ? fate.reason : null,
        };
      }),
    );
    await artifacts.writeLines(
      "normalized_claims.jsonl",
      claims.map(({ id, statement, slots, quotes }) => ({
        claim_id: id,
        statement,
        ...slots,
        source_ids: unique(quotes.map(({ sourceId }) => sourceId)),
      })),
    );
    await artifacts.writeLines("contradictions.jsonl", normalised.contradictions);
    await artifacts.writeJson("sub_questions.json", {
      gaps: findings.gaps.map(({ gap_id, question, queries }) => ({ gap_id, question, sub_questions: queries })),
    });
    await writeAssessment(context, findings, assess(context, findings));
    return {
      findings,
      summary: `${claims.length} claims, ${normalised.contradictions.length} contradictions, ${planned.length} gaps`,
    };
  },
};
