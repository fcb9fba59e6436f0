import { interleave, uniqueBy } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { type Assessment, deepQueries } from "./assess.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { chooseOwn } from "./read-across.js";
import type { Errand } from "./run-agents.js";

export interface Lead {
  name: string;
  query: string;
  claims: Claim[];
}

/** Searches not yet made: for the headline claims and open gaps first, then one for each claim, then for closed gaps. */
export function leads(findings: Findings, { gaps }: Assessment): Lead[] {
  const searched = deepQueries(findings);
  const pressing = new Set(
    gaps.filter(({ state, kind }) => state !== "CLOSED" || kind === "headline").map(({ gap_id }) => gap_id),
  );
  const forGaps = (wanted: boolean) =>
    interleave(
      findings.gaps
        .filter(({ gap_id }) => pressing.has(gap_id) === wanted)
        .map(({ gap_id, queries, claim_ids }) => {
          const claims = findings.claims.filter(({ id }) => claim_ids.includes(id));
          return queries.filter((query) => !searched.has(query)).map((query) => ({ name: gap_id, query, claims }));
        }),
    );
  const forClaims = findings.claims
    .filter(({ statement, asks }) => !asks && !searched.has(statement))
    .map((claim) => ({ name: claim.id, query: claim.statement, claims: [claim] }));
  return uniqueBy([...forGaps(true), ...forClaims, ...forGaps(false)], ({ query }) => query);
}

export const errandsOfRound = (
  context: ResearchRunContext,
  before: Findings,
  round: number | "carried",
  chosen: readonly Lead[],
): Errand[] =>
  chosen.map((lead, index) => ({
    name: `round-${round}/${lead.name}/${index + 1}`,
    worksFor: "3",
    async choose(agent) {
      await agent.search([lead.query], lead.name);
      return chooseOwn(context, before, agent, lead.claims);
    },
  }));
