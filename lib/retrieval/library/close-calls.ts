import { rankBy } from "../../platform/lists.js";
import type { Hit } from "./hit.js";

// These were tuned with the default models, on SciFact's training split and half of XQuAD.
const CLOSE_SCORE = 0.15;
const MOST_RIVALS = 4;
const SCORE_A_LOGIT = 0.04;

/** The hits of a fused ranking that may yet come first. There are none if one is far ahead. */
export function rivalsIn(hits: readonly Hit[]): Hit[] {
  const least = (hits[0]?.score ?? 0) - CLOSE_SCORE;
  const rivals = hits.slice(0, MOST_RIVALS).filter(({ score }) => score >= least);
  return rivals.length > 1 ? rivals : [];
}

/** The hits with a logit change places among themselves. A score stays with its place, so all are on one scale. */
export function settleRivals(hits: readonly Hit[], logits: ReadonlyMap<Hit, number>): Hit[] {
  const winners = rankBy([...logits], ([{ score }, logit]) => score + SCORE_A_LOGIT * logit);
  return hits.map((hit) => {
    const [winner, rerank = null] = (logits.has(hit) && winners.shift()) || [];
    return winner ? { ...winner, score: hit.score, scores: { ...winner.scores, rerank } } : hit;
  });
}
