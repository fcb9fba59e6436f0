import type { ClaimCard, VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import { rankedClusters } from "../../rules/claims/best-quotes.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { isNegated } from "../../text/wording/comparison.js";

/** `host` is the label of the claim that has its quotes. */
type Omission = { kind: "no_quote" } | { kind: "mirror" | "repeat"; host: string };

/** Says why a claim is left out of the report's findings, if it is. A headline claim never is. */
export function omissionRule(claims: readonly VerifiedClaim[], evidence: readonly Evidence[]) {
  const found = claims.filter(({ headline, answer }) => !headline && !answer);
  const evidenceOf = byClaim(evidence);
  const quotes = ({ claim_id }: VerifiedClaim, stances: readonly string[]) =>
    new Set(
      evidenceOf(claim_id)
        .filter(({ counted, stance }) => (counted || stance === "supersedes") && stances.includes(stance))
        .map(({ quote }) => quote),
    );
  const shown = new Map(
    found.map((one) => [
      one,
      { for: quotes(one, ["supports"]), against: quotes(one, ["refutes", "qualifies", "supersedes"]) },
    ]),
  );
  const isShownUnder = (inner: VerifiedClaim, outer: VerifiedClaim, side: "for" | "against" = "against") => {
    const own = [...(shown.get(inner)?.for ?? [])];
    return own.length > 0 && own.every((quote) => shown.get(outer)?.[side].has(quote));
  };
  // Of a claim and its denial, the reader gets the one that is not worded as a denial.
  const order = (one: VerifiedClaim) => Number(isNegated(one.statement)) * found.length + found.indexOf(one);

  return (claim: VerifiedClaim): Omission | null => {
    if (claim.headline) return null;
    if (evidenceOf(claim.claim_id).length === 0) return { kind: "no_quote" };
    if (claim.answer) return null;
    const host = found.find(
      (other) => isShownUnder(claim, other) && (!isShownUnder(other, claim) || order(other) < order(claim)),
    );
    if (host) return { kind: "mirror", host: host.label };
    const earlier = found.slice(0, found.indexOf(claim)).find((other) => isShownUnder(claim, other, "for"));
    return earlier ? { kind: "repeat", host: earlier.label } : null;
  };
}

/** The same in the words that a claim's card records. */
export function exclusionRule(claims: readonly VerifiedClaim[], evidence: readonly Evidence[]) {
  const omissionOf = omissionRule(claims, evidence);
  return (claim: VerifiedClaim): string | null => {
    const omission = omissionOf(claim);
    if (!omission) return null;
    if (omission.kind === "no_quote") return "No quote, not even the one that it came from, was judged to bear on it.";
    return omission.kind === "mirror"
      ? `It only denies, limits or reverses ${omission.host}, under which its quotes are shown.`
      : `It rests on quotes that are shown under ${omission.host}.`;
  };
}

export function claimCards(claims: readonly VerifiedClaim[], evidence: readonly Evidence[]): ClaimCard[] {
  const evidenceOf = byClaim(evidence);
  const exclusionOf = exclusionRule(claims, evidence);
  return claims.map((claim) => {
    const best = (side: "for" | "against") =>
      rankedClusters(evidenceOf(claim.claim_id), side)
        .slice(0, 2)
        .map(([{ evidence_id, source_id, quote }]) => ({ evidence_id, source_id, quote }));
    const exclusion_reason = exclusionOf(claim);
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
