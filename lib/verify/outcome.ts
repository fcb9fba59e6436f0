import type { SearchRow } from "../../schemas/logs.js";
import type { TerminationConfig } from "../../schemas/settings.js";
import type { Outcome } from "../../schemas/vocabulary.js";

/** The ids of the claims that got an answer to a search of their own. */
export const searchedClaims = (searches: readonly SearchRow[]) =>
  new Set(searches.filter(({ phase, error }) => phase === "3" && !error).map(({ viewpoint }) => viewpoint));

/** Finding nothing on a claim is a result, so only a claim that was never searched leaves a verify run short. */
export function verifyOutcome(
  claims: readonly { claim_id: string }[],
  searches: readonly SearchRow[],
  config: TerminationConfig,
): Outcome {
  const searched = searchedClaims(searches);
  const share = claims.filter(({ claim_id }) => searched.has(claim_id)).length / claims.length;
  if (share === 1) return "complete";
  return share >= config.partial_coverage ? "partial" : "insufficient";
}
