import { excerptKey } from "../../lib/evidence/judgement.js";
import { groupBy, interleave, unique, uniqueBy } from "../../lib/lists.js";
import { searchAllowance } from "../../lib/runs/budget.js";
import { wordsOf } from "../../lib/text/terms.js";
import { VIEWPOINTS } from "../../schemas/vocabulary.js";
import { assess, writeAssessment } from "./assess.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { withEarlierHeadlines } from "./follow.js";
import { runAgent, runAgents } from "./run-agents.js";

async function research(
  context: ResearchRunContext,
  findings: Findings,
  searches: { viewpoint: string; query: string }[],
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
      );
      const request = { topic: findings.topic, viewpoint, passages: uniqueBy(agent.passages, excerptKey) };
      return (await agent.engine.extractor.claims(request)).filter(({ quote }) => agent.isInSource(quote));
    },
  );
  const rawClaims = [...findings.rawClaims, ...results.flat()];
  return {
    ...searched,
    rawClaims: uniqueBy(rawClaims, ({ text, quote }) => `${excerptKey(quote)} ${text}`),
  };
}

/** Phase 1: state the question, then let seven researchers each search from one viewpoint. */
export const wideSearch: PhaseHandler = {
  phase: "1",
  name: "Wide search",
  checkpoint: "Scope Confirmed",
  async run(context, before) {
    const { header, settings, limits, journal, artifacts } = context;
    const words = unique(wordsOf(header.goal));
    const wordCounts = await journal.effect("1", "word-counts", words, () =>
      Promise.all(words.map(async (word) => ({ word, count: (await context.source.countPassages?.(word)) ?? 0 }))),
    );
    const request = {
      wordCounts,
      goal: header.goal,
      focus: header.focus,
      scope: settings.scope ?? null,
      hypotheses: settings.hypotheses,
    };
    const { result: proposed, findings: scoped } = await runAgent(
      context,
      before,
      { phase: "1", name: "scope" },
      ({ engine }) => engine.planner.plan(request),
    );
    const plan = withEarlierHeadlines(context, proposed);
    await artifacts.writeJson("scope.json", {
      question: header.goal,
      focus: header.focus,
      scope: request.scope,
      constraints: settings.constraints,
      assumptions: [`Evidence is weighed as of ${context.asOf}.`, ...plan.assumptions],
      headline_claims: plan.topic.headlines,
    });

    const planned = interleave(
      VIEWPOINTS.map((viewpoint) => plan.queries[viewpoint].map((query) => ({ viewpoint, query }))),
    );
    let findings = await research(context, { ...scoped, topic: plan.topic }, planned.slice(0, limits.wide_searches));
    if (findings.rawClaims.length < 2 * limits.claims) {
      const extra = plan.extraQueries.slice(0, limits.extra_searches).map((query) => ({ viewpoint: "general", query }));
      findings = await research(context, findings, extra);
    }
    const assessment = assess(context, findings);
    await writeAssessment(context, findings, assessment);
    return {
      findings,
      summary: `${findings.searches.length} searches, ${assessment.sources.length} sources, ${findings.rawClaims.length} raw claims`,
    };
  },
};
