import { isDeepStrictEqual } from "node:util";
import type { Evidence } from "../../schemas/evidence.js";
import { coverageOf } from "../claims/gaps.js";
import { countStatuses, determineStatus } from "../claims/status.js";
import { sharedProvenance } from "../evidence/clusters.js";
import { freshnessScale, isCounted, qualityScore, rounded, SCORING, sideOf } from "../evidence/scoring.js";
import { groupBy } from "../lists.js";
import { outcomeByRules } from "./check-outcome.js";
import { checkRows, type Problem, type StoredRun } from "./read-run.js";
import { indexRun } from "./run-index.js";

const RECOMPUTED = [
  "status",
  "lean",
  "confidence",
  "conditions",
  "supporting_evidence_ids",
  "refuting_evidence_ids",
] as const;

const differs = (name: string, stated: unknown, computed: unknown) =>
  !isDeepStrictEqual(stated, computed) &&
  `${name} is ${JSON.stringify(stated)}, and the rules give ${JSON.stringify(computed)}.`;

export function checkScores(run: StoredRun): Problem[] {
  const { as_of, rules } = run["audit_pack.json"];
  const sources = new Map(run["sources.jsonl"].map((source) => [source.source_id, source]));
  const freshnessOf = freshnessScale(run["sources.jsonl"], as_of, rules.half_life_years);
  const sideKey = (item: Evidence) => `${item.claim_id} ${item.counted && sideOf(item.stance)}`;
  const sides = groupBy(run["evidence.jsonl"], sideKey);
  return checkRows(run, "evidence.jsonl", (item) => {
    const source = sources.get(item.source_id);
    if (!source) return [];
    const twin = sides.get(sideKey(item))?.find((other) => {
      const otherSource = sources.get(other.source_id);
      return (
        other.cluster_id !== item.cluster_id &&
        (other.quote === item.quote || (otherSource && sharedProvenance(source, otherSource)))
      );
    });
    return [
      differs("tier", item.tier, source.tier),
      differs("bias_flags", item.bias_flags, source.bias_flags),
      differs("url", item.url, source.url),
      differs("freshness", item.freshness, freshnessOf(source.published_at)),
      differs("quality_score", item.quality_score, qualityScore(source, freshnessOf(source.published_at))),
      differs("counted", item.counted, isCounted(item)),
      item.counted && twin && `It is not independent of ${twin.evidence_id}, yet it is in another cluster.`,
    ];
  });
}

export function checkStatuses(run: StoredRun): Problem[] {
  const pack = run["audit_pack.json"];
  const { evidenceOf, normalizedOf, counterSearchesOf } = indexRun(run);
  const skipped = new Set(
    run["failures.jsonl"].filter(({ kind }) => kind === "verification_skipped").map(({ claim_id }) => claim_id),
  );
  const claims = checkRows(run, "verified_claims.jsonl", (claim) => {
    const relevance = normalizedOf(claim.claim_id)[0]?.decision_relevance ?? "high";
    const counterSearched = counterSearchesOf(claim.claim_id).length > 0;
    const verdict = determineStatus(evidenceOf(claim.claim_id), {
      counterSearched,
      relevance,
      settings: pack.settings,
    });
    return [
      ...RECOMPUTED.map((field) => differs(`${claim.label}'s ${field}`, claim[field], verdict[field])),
      !claim.relaxation_reason !== !verdict.relaxation_reason &&
        `${claim.label}'s relaxation does not follow from the rules.`,
      claim.key_claim &&
        !counterSearched &&
        !skipped.has(claim.claim_id) &&
        `${claim.label} is a key claim with no counter-search, and none is recorded as skipped.`,
    ];
  });
  const coverage = rounded(coverageOf(run["gaps.jsonl"]));
  const summary = [
    differs("outcome", pack.outcome, outcomeByRules(run, coverage)),
    differs("summary.coverage", pack.summary.coverage, coverage),
    differs("summary.counts", pack.summary.counts, countStatuses(run["verified_claims.jsonl"])),
    !isDeepStrictEqual(pack.rules.scoring, SCORING) && "rules.scoring is not the published rule.",
  ];
  return [...claims, ...summary.flatMap((message) => (message ? [{ file: "audit_pack.json", message }] : []))];
}
