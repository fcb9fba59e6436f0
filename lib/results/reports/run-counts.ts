import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import type { CounterSearch } from "../../../schemas/logs.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { weigh } from "../../rules/claims/status.js";

interface Counted {
  claims: readonly VerifiedClaim[];
  evidence: readonly Evidence[];
  counterSearches: readonly CounterSearch[];
}

/** The counts of claims that the checkpoints and the report both give. Each is out of all the claims tested. */
export function countClaims({ claims, evidence, counterSearches }: Counted) {
  const evidenceOf = byClaim(evidence);
  const attacked = new Set(counterSearches.map(({ claim_id }) => claim_id));
  const sides = claims.map(({ claim_id }) => ({
    pro: weigh(evidenceOf(claim_id), "for").clusters.length,
    con: weigh(evidenceOf(claim_id), "against").clusters.length,
  }));
  return {
    total: claims.length,
    attacked: claims.filter(({ claim_id }) => attacked.has(claim_id)).length,
    opposed: sides.filter(({ con }) => con > 0).length,
    onOneSource: sides.filter(({ pro, con }) => pro + con === 1).length,
  };
}
