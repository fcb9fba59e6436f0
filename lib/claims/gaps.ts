import type { Contradiction } from "../../schemas/claims.js";
import type { Evidence } from "../../schemas/evidence.js";
import type { Gap } from "../../schemas/logs.js";
import { isPrimary } from "../evidence/scoring.js";
import { groupBy, unique } from "../lists.js";
import type { Claim } from "./claim.js";

export type PlannedGap = Omit<Gap, "state" | "evidence_ids">;

/** A key claim is thin when the answer would rest on it and one source alone gave it. */
const isThin = (claim: Claim) =>
  claim.key &&
  !claim.headline &&
  claim.slots.decision_relevance === "high" &&
  unique(claim.quotes.map((quote) => quote.sourceId)).length < 2;

/** What the run has to find out: each headline claim, each side of the focus, each contradiction, each thin key claim. */
export function listGaps(
  question: string,
  claims: readonly Claim[],
  contradictions: readonly Contradiction[],
): PlannedGap[] {
  const gap = (kind: Gap["kind"], text: string, claim_ids: string[], theme: string | null = null) => ({
    kind,
    question: text,
    theme,
    claim_ids,
  });
  const found = claims.filter((claim) => !claim.headline);
  const themes = [...groupBy(found, (claim) => claim.slots.theme)].filter(([, members]) => members.length >= 2);
  const ids = (members: readonly Claim[]) => members.map((claim) => claim.id);
  return [
    ...claims
      .filter((claim) => claim.headline)
      .map((claim) => gap("headline", `Is it true? ${claim.statement}`, [claim.id])),
    gap("focus", question, ids(claims)),
    ...themes.map(([theme, members]) => gap("focus", `${question} (${theme})`, ids(members), theme)),
    ...contradictions.map(({ description, claim_ids }) =>
      gap("contradiction", `Which holds? ${description}`, claim_ids),
    ),
    ...claims
      .filter(isThin)
      .map((claim) => gap("thin_claim", `Does another source bear on this? ${claim.statement}`, [claim.id])),
  ].map((planned, index) => ({ gap_id: `gap-${index + 1}`, ...planned }));
}

/** Independent evidence on the side that a claim's own quotes take in some other claim, such as the headline claim. */
function pointingTheSameWay(own: readonly Evidence[], evidence: readonly Evidence[]): Evidence[] {
  const [items, quotes] = [new Set(own), new Set(own.map(({ quote }) => quote))];
  const sideOf = ({ claim_id, stance }: Evidence) => `${claim_id} ${stance}`;
  const twins = groupBy(
    evidence.filter((item) => item.counted && !items.has(item) && quotes.has(item.quote)),
    sideOf,
  );
  return evidence.filter(
    (item) => item.counted && twins.get(sideOf(item))?.some((twin) => twin.cluster_id !== item.cluster_id),
  );
}

/**
 * The evidence that closes a gap; none while it is open. A question needs counted evidence from two sources that are
 * not one cluster, or from a primary one. A thin claim needs a primary source, or a second that bears on it or points
 * the same way. A contradiction needs more sources than the two that disagree.
 */
export function closingEvidence({ kind, claim_ids }: PlannedGap, evidence: readonly Evidence[]): Evidence[] {
  const ids = new Set(claim_ids);
  const own = evidence.filter((item) => ids.has(item.claim_id));
  const items =
    kind === "thin_claim" ? [...own, ...pointingTheSameWay(own, evidence)] : own.filter((item) => item.counted);
  const distinct = (field: "source_id" | "cluster_id") => unique(items.map((item) => item[field])).length;
  const voices =
    kind === "thin_claim" ? distinct("source_id") : Math.min(distinct("source_id"), distinct("cluster_id"));
  const closed = kind === "contradiction" ? voices >= 3 : voices >= 2 || items.some(isPrimary);
  return closed ? items : [];
}

export function coverageOf(gaps: readonly Pick<Gap, "state">[]): number {
  return gaps.length === 0 ? 1 : gaps.filter((gap) => gap.state === "CLOSED").length / gaps.length;
}
