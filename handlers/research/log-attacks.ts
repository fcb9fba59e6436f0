import { groupBy, unique } from "../../lib/platform/lists.js";
import { countClaims } from "../../lib/results/reports/run-counts.js";
import { reachedAny, reachedBy } from "../../lib/retrieval/search/reach.js";
import { byClaim } from "../../lib/rules/claims/by-claim.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { isCounterEvidence } from "../../lib/rules/evidence/counter-evidence.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import type { IsWithheld } from "../../lib/runs/withhold.js";
import { counted } from "../../lib/text/counted.js";
import type { Evidence } from "../../schemas/evidence.js";
import type { CounterSearch, SearchRow } from "../../schemas/logs.js";
import { type Assessment, assess, judgementsOf, writeAssessment } from "./assess.js";
import type { PhaseResult, ResearchRunContext } from "./context.js";
import { type Findings, gather } from "./findings.js";
import { quotedByClaims, quotedByEvidence, withheldAmong } from "./quoted-sources.js";
import { loggedFilters } from "./search.js";

const LOGGED_RESULTS_PER_SEARCH = 5;

/** The statuses that the claims would have if every attack on them failed. */
export const assessUnchallenged = (context: ResearchRunContext, findings: Findings) =>
  assess(context, findings, new Set(findings.claims.map(({ id }) => id)));

export const statusesOf = ({ claims }: Assessment) => new Map(claims.map(({ claim_id, status }) => [claim_id, status]));

/** From one claim's counter-searches, evidence and judgements. */
function logResults(
  searches: readonly SearchRow[],
  evidence: readonly Evidence[],
  judgements: Findings["judgements"],
  isWithheld: IsWithheld,
): CounterSearch["results"] {
  const gaveEvidence = new Set(evidence.map(({ source_id }) => source_id));
  const returned = searches.flatMap(({ source_ids }) =>
    source_ids.filter((id, rank) => rank < LOGGED_RESULTS_PER_SEARCH || gaveEvidence.has(id)),
  );
  return unique(returned).map((source_id) => {
    const items = evidence.filter((item) => item.source_id === source_id);
    const item = items.find(isCounterEvidence) ?? items[0];
    const judged = judgements.find(({ quote }) => quote.sourceId === source_id);
    const why = isWithheld(source_id) ? "" : `: ${judged?.reason}`;
    const left = judged ? `judged neutral${why}` : "no sentence was near enough to the claim to be judged";
    return {
      source_id,
      accepted: items.some(isCounterEvidence),
      reason: item ? `${item.stance} (${item.kind}), ${item.evidence_id}` : left,
    };
  });
}

/** Ends phase 3.5: logs each attack, records each target that none reached, and writes the statuses. */
export async function closeAttacks(
  context: ResearchRunContext,
  read: Findings,
  { targets, unchallenged }: { targets: readonly Claim[]; unchallenged: Assessment },
): Promise<PhaseResult> {
  const attacks = groupBy(
    read.searches.filter(({ phase }) => phase === "3.5"),
    ({ viewpoint }) => viewpoint,
  );
  const made = [...attacks].filter(([, searches]) => searches.some(reachedAny));
  const reached = new Set(made.map(([id]) => id));
  const assessment = assess(context, read, reached);
  const [before, after] = [statusesOf(unchallenged), statusesOf(assessment)];
  const evidenceOf = byClaim(assessment.evidence);
  const judgements = groupBy(judgementsOf(context, read), ({ claimId }) => claimId);
  const isWithheld = withheldAmong(context, [...quotedByClaims(read.claims), ...quotedByEvidence(assessment.evidence)]);
  const counterSearches = made.map(([id, searches]): CounterSearch => {
    const results = logResults(searches, evidenceOf(id), judgements.get(id) ?? [], isWithheld);
    const [from, to] = [before.get(id), after.get(id)];
    return {
      claim_id: id,
      search_queries: searches.filter(reachedAny).map(({ query }) => query),
      search_scope: { sources: [unique(searches.flatMap(reachedBy)).join(", ")], filters: loggedFilters(context) },
      results,
      found_counterevidence: results.some(({ accepted }) => accepted),
      impact_on_status: from === to ? `none: stays ${to}` : `${from} to ${to}`,
    };
  });
  const detector = new FailureDetector("3.5");
  for (const claim of targets.filter(({ id }) => !reached.has(id))) {
    const hasFailed = attacks.get(claim.id)?.some(({ error, lost_sources }) => error || lost_sources);
    const cause = hasFailed ? "its searches failed" : "the searches allowed were spent";
    detector.record(
      "verification_skipped",
      `No counter-search was made, because ${cause}: ${claim.statement}`,
      "the claim cannot be VERIFIED",
      claim.id,
    );
  }
  const findings = { ...gather(read, [detector]), counterSearches };

  await writeAssessment(context, findings, assessment);
  await context.artifacts.writeLines("counterevidence_log.jsonl", counterSearches);
  await context.artifacts.writeLines("verified_claims.jsonl", assessment.claims);
  const { total, attacked, opposed } = countClaims({ ...assessment, counterSearches });
  return { findings, summary: `${attacked} of ${counted(total, "claim")} attacked, ${opposed} with evidence against` };
}
