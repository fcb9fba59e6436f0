import type { Contradiction } from "../../schemas/claims.js";
import type { Gap } from "../../schemas/logs.js";
import { groupBy, unique } from "../lists.js";
import { CURRENT_RULES } from "../rules/registry.js";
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

export const { closingEvidence, coverageOf } = CURRENT_RULES;
