import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import { unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { rankedClusters } from "../../rules/claims/best-quotes.js";
import { CURRENT_RULES } from "../../rules/versions/registry.js";

interface Wording {
  say: Say;
  /** Names a quote's source. */
  credit(item: Evidence): string;
  /** Of a factual question: the answer, and those that dispute it. */
  answers?: readonly string[];
}

/** How well a claim's side is backed, in plain words. Undefined if nothing counts. */
export function backingOf(
  claim: Pick<VerifiedClaim, "status" | "lean">,
  evidence: readonly Evidence[],
  { say, credit, answers = [] }: Wording,
): string | undefined {
  // A fact that is mostly denied is no answer that has been confirmed.
  const isDisputed = answers.length > 1 ? claim.lean !== "supports" : !!answers[0] && claim.lean === "refutes";
  const strength = isDisputed ? "disputed" : CURRENT_RULES.strengthOf(claim, evidence);
  const [pro, con] = [rankedClusters(evidence, "for"), rankedClusters(evidence, "against")];
  const [own, other] = claim.lean === "refutes" && strength !== "disputed" ? [con, pro] : [pro, con];
  const [best] = own[0] ?? other[0] ?? [];
  if (!best || strength === "none") return undefined;
  const alike = evidence.filter(
    ({ stance, kind, source_id }) =>
      stance === best.stance && kind === "unsure" && !own.flat().some((item) => item.source_id === source_id),
  );
  return say(`strength.${strength}`, {
    count: own.length,
    against: other.length,
    credit: strength === "stated" && credit(best),
    alike: unique(alike.map(({ cluster_id }) => cluster_id)).length,
    answers: answers.length > 1 && answers.join(say("or")),
  });
}
