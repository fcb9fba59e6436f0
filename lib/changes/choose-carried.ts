import type { SearchRow } from "../../schemas/logs.js";
import { RELEVANCES } from "../../schemas/vocabulary.js";
import type { StoredRun } from "../audit/read-run.js";
import { indexRun } from "../audit/run-index.js";
import { originItIsAbout } from "../engines/local/normaliser.js";
import { rankBy, uniqueBy } from "../lists.js";
import type { CarriedClaim, PreviousRun } from "./previous-run.js";

/** What keeps a long series bounded. */
export const CARRYING = { idleRuns: 2, mostClaims: 60 };
const ORIGINS_KEPT = 5;

/** Whether phase 3 made a search for this very claim, and got an answer. */
export const wasSearched = (searches: readonly SearchRow[], id: string, statement: string) =>
  searches.some(
    ({ phase, viewpoint, query, error }) => phase === "3" && !error && (viewpoint === id || query === statement),
  );

function describeClaims(run: StoredRun, inherited: readonly CarriedClaim[]): CarriedClaim[] {
  const { claims, sources, evidenceOf, originsOf } = indexRun(run);
  const rows = new Map(run["normalized_claims.jsonl"].map((row) => [row.claim_id, row]));
  const before = new Map(inherited.map((one) => [one.claim.claim_id, one]));
  return claims.flatMap(({ claim_id, statement, headline, key_claim }) => {
    const row = rows.get(claim_id);
    if (!row) return [];
    const { source_ids: _sources, input_ids: _inputs, ...claim } = row;
    const [earlier, evidence] = [before.get(claim_id), evidenceOf(claim_id)];
    const drawn = originsOf(claim_id).map(({ quote, source_id }) => ({
      quote,
      sha256: sources.get(source_id)?.sha256 ?? "",
    }));
    const origins = uniqueBy([...drawn, ...(earlier?.origins ?? [])], ({ quote, sha256 }) => sha256 + quote);
    const own = evidence.find(({ quote }) => quote === drawn[0]?.quote);
    const searched = wasSearched(run["search_log.jsonl"], claim_id, statement);
    return {
      claim,
      headline,
      key: key_claim,
      about: earlier?.about ?? (headline ? null : originItIsAbout(statement, own)),
      origins: origins.slice(0, ORIGINS_KEPT),
      idle_runs: evidence.length > 0 ? 0 : (earlier?.idle_runs ?? 0) + Number(searched),
    };
  });
}

/** Which of a run's claims the next one checks again. `inherited` are those that were carried into it. */
export function chooseCarried(
  run: StoredRun,
  inherited: readonly CarriedClaim[],
): Pick<PreviousRun, "carried" | "dropped"> {
  const all = describeClaims(run, inherited);
  const live = all.filter(({ idle_runs }) => idle_runs < CARRYING.idleRuns);
  const worth = ({ headline, idle_runs, claim }: CarriedClaim) =>
    100 * Number(headline) - 10 * idle_runs - RELEVANCES.indexOf(claim.decision_relevance);
  const kept = new Set(rankBy(live, worth).slice(0, CARRYING.mostClaims));
  return {
    carried: all.filter((one) => kept.has(one)),
    dropped: all
      .filter((one) => !kept.has(one))
      .map((one) => ({
        claim_id: one.claim.claim_id,
        statement: one.claim.statement,
        reason: live.includes(one) ? "cap" : "idle",
      })),
  };
}
