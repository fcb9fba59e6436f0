import type { ClaimCard, VerifiedClaim } from "../../schemas/claims.js";
import type { Evidence } from "../../schemas/evidence.js";
import { isNegated } from "../engines/local/comparison.js";
import { groupBy } from "../lists.js";
import { rankedClusters } from "./best-quotes.js";

/** Why a claim is left out of the report, if it is. A headline claim never is. */
export function exclusionReason(
  claim: VerifiedClaim,
  claims: readonly VerifiedClaim[],
  evidence: readonly Evidence[],
): string | null {
  if (claim.headline) return null;
  if (!evidence.some(({ claim_id }) => claim_id === claim.claim_id))
    return "No quote, not even the one that it came from, was judged to bear on it.";
  const quotes = ({ claim_id }: VerifiedClaim, stances: readonly string[]) =>
    evidence
      .filter(
        (item) =>
          item.claim_id === claim_id && (item.counted || item.stance === "supersedes") && stances.includes(item.stance),
      )
      .map(({ quote }) => quote);
  const isShownUnder = (
    inner: VerifiedClaim,
    outer: VerifiedClaim,
    stances = ["refutes", "qualifies", "supersedes"],
  ) => {
    const [own, shown] = [quotes(inner, ["supports"]), quotes(outer, stances)];
    return own.length > 0 && own.every((quote) => shown.includes(quote));
  };
  // Of a claim and its denial, the reader gets the one that is not worded as a denial.
  const order = (one: VerifiedClaim) => Number(isNegated(one.statement)) * claims.length + claims.indexOf(one);
  const host = claims.find(
    (other) =>
      !other.headline && isShownUnder(claim, other) && (!isShownUnder(other, claim) || order(other) < order(claim)),
  );
  if (host) return `It only denies, limits or reverses ${host.label}, under which its quotes are shown.`;
  const earlier = claims
    .slice(0, claims.indexOf(claim))
    .find((other) => !other.headline && isShownUnder(claim, other, ["supports"]));
  return earlier ? `It rests on quotes that are shown under ${earlier.label}.` : null;
}

export function claimCards(claims: readonly VerifiedClaim[], evidence: readonly Evidence[]): ClaimCard[] {
  const evidenceOf = groupBy(evidence, ({ claim_id }) => claim_id);
  return claims.map((claim) => {
    const own = evidenceOf.get(claim.claim_id) ?? [];
    const best = (side: "for" | "against") =>
      rankedClusters(own, side)
        .slice(0, 2)
        .map(([{ evidence_id, source_id, quote }]) => ({ evidence_id, source_id, quote }));
    const exclusion_reason = exclusionReason(claim, claims, evidence);
    return {
      claim_id: claim.claim_id,
      statement: claim.statement,
      status: claim.status,
      best_quotes_for: best("for"),
      best_quotes_against: best("against"),
      included: !exclusion_reason,
      exclusion_reason,
    };
  });
}
