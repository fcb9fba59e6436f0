import { groupBy } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import type { Excerpt } from "../../lib/rules/evidence/judgement.js";
import type { Agent } from "./agent.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { type Errand, runErrands } from "./run-agents.js";

const CLAIMS_A_BATCH = 4;
/** What one batch holds when it is shared between claims: quotes for the headline claims, and for the others. */
const SHARED_QUOTES = { headline: 8, others: 24 };

export interface Reading {
  phase: "3" | "3.5";
  step: string;
  claims: readonly Claim[];
  passages: readonly Excerpt[];
}

/** They judge claims against passages that other agents' searches brought in, and make no search. */
export function errandsAcross({ engine }: ResearchRunContext, { phase, step, claims, passages }: Reading): Errand[] {
  const alone = (claim: Claim) => claim.headline || !engine.judgesInBatches;
  const batches = groupBy(claims, (claim) =>
    alone(claim) ? claim : Math.floor(claims.indexOf(claim) / CLAIMS_A_BATCH),
  );
  return [...batches.values()].map((batch) => ({
    name: `${step}/${batch[0].id}`,
    worksFor: phase,
    choose: (agent) => agent.choose(batch, passages),
  }));
}

export async function readAcross(context: ResearchRunContext, before: Findings, reading: Reading): Promise<Findings> {
  const team = { phase: reading.phase, task: "claims looked up" };
  return (await runErrands(context, before, team, errandsAcross(context, reading))).findings;
}

/**
 * Chooses from what an agent's own searches found. An engine that judges in batches takes the headline claims along, which
 * saves the wait for a second call; any other reads for them afterwards, in `readForHeadlines`.
 */
export function chooseOwn({ engine }: ResearchRunContext, findings: Findings, agent: Agent, own: readonly Claim[]) {
  if (!engine.judgesInBatches) return agent.choose(own, agent.passages);
  const claims = findings.claims.filter((claim) => claim.headline || own.includes(claim));
  return agent.choose(claims, agent.passages, (claim) => {
    const alike = claims.filter(({ headline }) => headline === claim.headline).length;
    const pool = claim.headline && !own.includes(claim) ? SHARED_QUOTES.headline : SHARED_QUOTES.others;
    return Math.min(agent.fullLimit(claim), Math.ceil(pool / alike));
  });
}

/** Judges the headline claims against all that a fan-out's searches have added. */
export function readForHeadlines(
  context: ResearchRunContext,
  [before, after]: [Findings, Findings],
  place: Pick<Reading, "phase" | "step">,
): Promise<Findings> {
  const claims = context.engine.judgesInBatches ? [] : after.claims.filter(({ headline }) => headline);
  return readAcross(context, after, { ...place, claims, passages: after.passages.slice(before.passages.length) });
}
