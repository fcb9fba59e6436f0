import { withReversals } from "../../lib/engines/local/planner.js";
import { classify } from "../../lib/engines/passages/evidence-kind.js";
import { surroundingsOf } from "../../lib/engines/passages/surroundings.js";
import { groupBy, interleave, rankBy } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { searchAllowance } from "../../lib/runs/budget.js";
import { termsOf } from "../../lib/text/terms.js";
import type { Assessment } from "./assess.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { carriedAmong } from "./follow.js";
import { chooseOwn } from "./read-across.js";
import { type Errand, runAgent } from "./run-agents.js";

/** By claim id. */
type Queries = Record<string, string[]>;

const byId = (claims: readonly Claim[], queries: readonly string[][]): Queries =>
  Object.fromEntries(claims.map(({ id }, index) => [id, queries[index] ?? []]));

/** Before any quote is judged, a claim rests on what its own quotes cite, and a headline claim on what any claim's do. */
export function wordAttacksEarly(context: ResearchRunContext, findings: Findings) {
  const { topic, claims } = findings;
  return runAgent(context, findings, { phase: "3", name: "counter-queries" }, async ({ engine, lookup }) => {
    const originsOf = ({ statement, quotes }: Claim) =>
      quotes.flatMap(
        (quote) => classify(surroundingsOf(lookup, quote), statement, termsOf(topic.question)).origin ?? [],
      );
    const asked = claims.map((claim) => {
      const { statement, headline } = claim;
      return { statement, headline, origins: (headline ? claims : [claim]).flatMap(originsOf) };
    });
    return byId(claims, await engine.planner.counterQueries({ topic, claims: asked }));
  });
}

/** Searches that were worded early gain one for each study that the evidence has named since. */
export async function wordAttacks(
  context: ResearchRunContext,
  findings: Findings,
  targets: readonly Claim[],
  { evidence }: Assessment,
): Promise<{ findings: Findings; result: Queries }> {
  const { topic, attackQueries } = findings;
  const claims = targets.map(({ id, statement, headline }) => {
    const own = rankBy(
      evidence.filter((item) => item.claim_id === id && item.counted),
      (item) => item.quality_score,
    );
    return { statement, headline, origins: own.flatMap(({ origin }) => origin ?? []) };
  });
  if (attackQueries) {
    const queries = claims.map((claim, at) => withReversals(attackQueries[targets[at]?.id ?? ""] ?? [], topic, claim));
    return { findings, result: byId(targets, queries) };
  }
  const worded = await runAgent(context, findings, { phase: "3.5", name: "queries" }, ({ engine }) =>
    engine.planner.counterQueries({ topic, claims }),
  );
  return { findings: worded.findings, result: byId(targets, worded.result) };
}

/** Headline claims get all their queries. The others get one each, most relevant first, before any gets a second. */
export function attackErrands(
  context: ResearchRunContext,
  findings: Findings,
  targets: readonly Claim[],
  queries: Queries,
): Errand[] {
  const wanted = (headline: boolean) =>
    interleave(
      targets.map((claim) =>
        claim.headline === headline ? (queries[claim.id] ?? []).map((query) => ({ claim, query })) : [],
      ),
    );
  const allowance = Math.min(
    // Carried claims come on top of the room for claims, so they bring a search each.
    context.limits.counter_searches + carriedAmong(context, findings.claims).length,
    searchAllowance("3.5", context.settings.max_searches, findings.searches.length),
  );
  const tasks = groupBy([...wanted(true), ...wanted(false)].slice(0, allowance), ({ claim }) => claim);
  return [...tasks].map(([claim, searches]) => ({
    name: claim.id,
    worksFor: "3.5",
    async choose(sceptic) {
      await sceptic.search(
        searches.map(({ query }) => query),
        claim.id,
        claim.headline ? searches.length : 1,
      );
      return chooseOwn(context, findings, sceptic, [claim]);
    },
  }));
}
