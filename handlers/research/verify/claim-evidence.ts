import { claimLimitsFor } from "../../../lib/engines/verify/limits.js";
import { groupBy, unique } from "../../../lib/platform/lists.js";
import { searchedClaims } from "../../../lib/rules/versions/outcomes.js";
import { searchAllowance } from "../../../lib/runs/budget.js";
import { counted } from "../../../lib/text/counted.js";
import { assess, writeAssessment } from "../assess.js";
import type { PhaseHandler } from "../context.js";
import { isOutOfTime, onlyRound } from "../deep-evidence.js";
import type { Findings } from "../findings.js";
import { writeSubQuestions } from "../plan-files.js";
import { inWaves } from "./waves.js";

/** Phase 3 of verify: every claim is searched in its own words, and the best sentences found are judged. */
export const claimEvidence: PhaseHandler = {
  phase: "3",
  name: "Deep evidence",
  async run(context, before) {
    const { settings } = context;
    const limits = claimLimitsFor(settings.depth);
    // A first search for every claim comes before any second one, and before any counter-search.
    const affordable = before.claims.slice(0, settings.max_searches);
    const each = Math.min(
      context.engine.judgesInBatches ? limits.chat_searches : limits.searches,
      Math.max(1, Math.floor(searchAllowance("3", settings.max_searches, 0) / affordable.length)),
    );
    const firstQueries = new Map(before.gaps.map(({ claim_ids, queries }) => [claim_ids[0], queries]));
    const searched = await inWaves(context, before, {
      ...{ phase: "3", task: "claims searched", claims: affordable },
      async plan({ planner }, topic, claims) {
        const gaps = claims.map(({ statement }) => ({ statements: [statement], theme: null }));
        const more = each > 1 ? await planner.subQuestions({ topic, gaps }) : [];
        return claims.map(({ id }, index) =>
          unique([...(firstQueries.get(id) ?? []), ...(more[index] ?? [])]).slice(0, each),
        );
      },
      quotes: limits.quotes,
      mustStop: () => isOutOfTime(context),
    });

    const made = groupBy(searched.searches, ({ viewpoint }) => viewpoint);
    const gaps = before.gaps.map((gap) => ({
      ...gap,
      queries: made.get(gap.claim_ids[0] ?? "")?.map(({ query }) => query) ?? gap.queries,
    }));
    const assessment = assess(context, { ...searched, gaps });
    const { evidence } = assessment;
    const stopReason = made.size < before.claims.length ? "budget" : "exhausted";
    const findings: Findings = { ...searched, gaps, rounds: [onlyRound(searched, assessment)], stopReason };
    await writeSubQuestions(context, gaps);
    await writeAssessment(context, findings, assessment);
    const count = searchedClaims(findings.searches).size;
    return {
      findings,
      summary: `${count} of ${counted(gaps.length, "claim")} searched, ${counted(evidence.length, "quote")} so far`,
    };
  },
};
