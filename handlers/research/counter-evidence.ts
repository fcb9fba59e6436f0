import { groupBy, interleave, rankBy } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { searchAllowance } from "../../lib/runs/budget.js";
import type { Assessment } from "./assess.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { carriedAmong } from "./follow.js";
import { assessUnchallenged, closeAttacks, statusesOf } from "./log-attacks.js";
import { chooseOwn, readForHeadlines } from "./read-across.js";
import { runAgent, runReaders } from "./run-agents.js";

/** Headline claims get all their queries. The others get one each, most relevant first, before any gets a second. */
async function planAttacks(
  context: ResearchRunContext,
  findings: Findings,
  targets: Claim[],
  { evidence }: Assessment,
) {
  const claims = targets.map(({ id, statement, headline }) => {
    const own = rankBy(
      evidence.filter((item) => item.claim_id === id && item.counted),
      (item) => item.quality_score,
    );
    return { statement, headline, origins: own.flatMap(({ origin }) => origin ?? []) };
  });
  const request = { topic: findings.topic, claims };
  const { result: queries, findings: planned } = await runAgent(
    context,
    findings,
    { phase: "3.5", name: "queries" },
    ({ engine }) => engine.planner.counterQueries(request),
  );
  const wanted = (headline: boolean) =>
    interleave(
      targets.map((claim, index) =>
        claim.headline === headline ? (queries[index] ?? []).map((query) => ({ claim, query })) : [],
      ),
    );
  const allowance = Math.min(
    // Carried claims come on top of the room for claims, so they bring a search each.
    context.limits.counter_searches + carriedAmong(context, findings.claims).length,
    searchAllowance("3.5", context.settings.max_searches, findings.searches.length),
  );
  return {
    planned,
    tasks: [...groupBy([...wanted(true), ...wanted(false)].slice(0, allowance), ({ claim }) => claim)],
  };
}

/** Phase 3.5: a sceptic attacks every key claim, and every claim that would otherwise be VERIFIED. */
export const counterEvidence: PhaseHandler = {
  phase: "3.5",
  name: "Counter-evidence",
  async run(context, before) {
    const unchallenged = assessUnchallenged(context, before);
    const statuses = statusesOf(unchallenged);
    const targets = before.claims.filter((claim) => claim.key || statuses.get(claim.id) === "VERIFIED");
    const { planned, tasks } = await planAttacks(context, before, targets, unchallenged);
    const searched = await runReaders(
      context,
      planned,
      { phase: "3.5", task: "sceptics", tasks, nameOf: ([claim]) => claim.id },
      async (sceptic, [claim, searches]) => {
        await sceptic.search(
          searches.map(({ query }) => query),
          claim.id,
          claim.headline ? searches.length : 1,
        );
        return chooseOwn(context, planned, sceptic, [claim]);
      },
    );
    const read = await readForHeadlines(context, [before, searched], { phase: "3.5", step: "across" });
    return closeAttacks(context, read, { targets, unchallenged });
  },
};
