import type { Say } from "../../platform/templates/wording.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { searchedClaims } from "../../rules/versions/outcomes.js";
import { citation } from "../../text/markdown.js";
import { attackViewer } from "./attack-view.js";
import { omissionRule } from "./claim-cards.js";
import { type ClaimView, viewClaim } from "./claim-view.js";
import type { QuoteView } from "./quote-view.js";
import type { RunRecord } from "./run-record.js";
import { statusReason } from "./status-reason.js";

/** Gives a claim the reason for its status, and the searches against it after its quotes. */
export function claimExplainer(run: RunRecord, quotes: QuoteView, say: Say) {
  const attacksOn = attackViewer(run, quotes, say);
  const searched = run.header.verify && searchedClaims(run.searches);
  return <View extends ClaimView>(view: View) => {
    const { claim, evidence, groups } = view;
    const { summary, lines } = attacksOn(view);
    const isUnsearched = evidence.length === 0 && searched?.has(claim.claim_id) === false;
    const reasons = isUnsearched ? [say("reason.unsearched")] : [...statusReason(claim, evidence, say), summary];
    const searches = { title: say("attack.title"), clusters: lines.map((first) => ({ first, rest: [] })) };
    return {
      ...view,
      why: say("reason.why", { reasons: reasons.join(say("space")) }),
      groups: lines.length > 0 ? [...groups, searches] : groups,
    };
  };
}

/** A block for every claim that was tested, so that the report counts what the run does. `shown` are those of its findings. */
export function viewClaimBlocks(shown: readonly ClaimView[], run: RunRecord, quotes: QuoteView, say: Say) {
  const explain = claimExplainer(run, quotes, say);
  const views = new Map(shown.map((view) => [view.claim.claim_id, view]));
  const evidenceOf = byClaim(run.evidence);
  const omissionOf = omissionRule(run.claims, run.evidence);
  return run.claims.map((claim) => {
    const omission = omissionOf(claim);
    return {
      ...explain(views.get(claim.claim_id) ?? viewClaim(claim, evidenceOf(claim.claim_id), quotes, say)),
      aside: omission && say(`aside.${omission.kind}`, { cite: "host" in omission && citation(omission.host) }),
    };
  });
}
