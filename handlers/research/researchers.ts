import { inForce } from "../../lib/engines/authority/replaced-text.js";
import { textOf } from "../../lib/engines/passages/surroundings.js";
import type { DrawnQuery } from "../../lib/engines/roles/engine.js";
import { groupBy, uniqueBy } from "../../lib/platform/lists.js";
import type { RawClaim } from "../../lib/rules/claims/claim.js";
import { type Excerpt, excerptKey } from "../../lib/rules/evidence/judgement.js";
import { searchAllowance } from "../../lib/runs/budget.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { runAgents } from "./run-agents.js";

/** A researcher for each viewpoint searches, and takes claims from what it finds and from the `unread` passages. */
export async function research(
  context: ResearchRunContext,
  findings: Findings,
  searches: { viewpoint: string; query: string | DrawnQuery }[],
  unread: readonly Excerpt[] = [],
): Promise<Findings> {
  const affordable = searches.slice(0, searchAllowance("1", context.settings.max_searches, findings.searches.length));
  const researchers = [...groupBy(affordable, ({ viewpoint }) => viewpoint)];
  const { findings: searched, results } = await runAgents(
    context,
    findings,
    { phase: "1", task: "researchers", role: "extract", tasks: researchers, nameOf: ([viewpoint]) => viewpoint },
    async (agent, [viewpoint, own]) => {
      await agent.search(
        own.map(({ query }) => query),
        viewpoint,
        viewpoint === "question" ? own.length : 0,
      );
      const passages = uniqueBy([...agent.passages, ...unread], excerptKey);
      const request = { topic: findings.topic, viewpoint, passages };
      return (await agent.engine.extractor.claims(request)).filter(({ quote }) => agent.isInSource(quote));
    },
  );
  const rawClaims = await context.decisions.ofAgent("1/in-force", async (lookup) => {
    const asInForce = async (raw: RawClaim): Promise<RawClaim> => {
      const quote = await inForce(lookup, raw.quote, searched.passages);
      return quote === raw.quote ? raw : { ...raw, quote, text: textOf(lookup, quote) };
    };
    const all = await Promise.all([...findings.rawClaims, ...results.flat()].map(asInForce));
    return uniqueBy(all, ({ text, quote }) => `${excerptKey(quote)} ${text}`);
  });
  return { ...searched, rawClaims };
}
