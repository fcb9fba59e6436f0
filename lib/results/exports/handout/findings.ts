import type { VerifiedClaim } from "../../../../schemas/claims.js";
import type { Evidence } from "../../../../schemas/evidence.js";
import { rankBy } from "../../../platform/lists.js";
import { rankedClusters, strength } from "../../../rules/claims/best-quotes.js";
import { CURRENT_RULES } from "../../../rules/versions/registry.js";

/** As many as the report quotes on one side of a claim. */
const MOST_SOURCES = 8;

/** A claim, how firm it is, and the best quote of each independent source. */
export function findingOf(claim: VerifiedClaim, evidence: readonly Evidence[]) {
  const best = (side: "for" | "against") =>
    rankedClusters(evidence, side)
      .slice(0, MOST_SOURCES)
      .map(([item]) => item);
  const [pro, con] = [best("for"), best("against")];
  // Of three answers with a source each, every one is outweighed by the other two, and none is thereby false.
  const isRival = !!claim.answer && claim.status === "CONTESTED" && claim.lean === "refutes";
  const firmness = isRival ? "disputed" : CURRENT_RULES.strengthOf(claim, evidence);
  const isDenied = claim.lean === "refutes" && firmness !== "disputed";
  const counted = firmness === "disputed" ? [...pro, ...con] : isDenied ? con : pro;
  return {
    claim,

    anchor: `finding_${claim.label}`,
    firmness,
    isDenied,
    pro,
    con,
    /** What a sentence that cites it rests on. */
    grounds: counted.length > 0 ? counted : rankBy(evidence, strength).slice(0, 1),
  };
}

export type Finding = ReturnType<typeof findingOf>;
