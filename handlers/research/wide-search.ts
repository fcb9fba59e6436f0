import { inForce } from "../../lib/engines/authority/replaced-text.js";
import { textOf } from "../../lib/engines/passages/surroundings.js";
import { earlierQuestion, firstSearches } from "../../lib/engines/plan/first-searches.js";
import { fromGivenPlan } from "../../lib/engines/plan/given-plan.js";
import type { DrawnQuery } from "../../lib/engines/roles/engine.js";
import type { ClosedQuestion } from "../../lib/engines/roles/reader.js";
import { groupBy, uniqueBy } from "../../lib/platform/lists.js";
import type { RawClaim } from "../../lib/rules/claims/claim.js";
import { excerptKey } from "../../lib/rules/evidence/judgement.js";
import { searchAllowance } from "../../lib/runs/budget.js";
import { counted } from "../../lib/text/counted.js";
import { readsYesOrNo } from "./answer-claims.js";
import { assess, writeAssessment } from "./assess.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { withEarlierHeadlines } from "./follow.js";
import { writeScope } from "./plan-files.js";
import { runAgent, runAgents } from "./run-agents.js";
import { firstAnswerTeller } from "./tell-first-answer.js";

async function research(
  context: ResearchRunContext,
  findings: Findings,
  searches: { viewpoint: string; query: string | DrawnQuery }[],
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
      const request = { topic: findings.topic, viewpoint, passages: uniqueBy(agent.passages, excerptKey) };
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

/** An open question's first answers say what else to search for. */
async function followUp(context: ResearchRunContext, before: Findings): Promise<Findings> {
  const { topic, rawClaims } = before;
  const { claims: limit, follow_up_searches } = context.limits;
  if (rawClaims.length < 2 * limit) return before;
  const { result, findings } = await runAgent(context, before, { phase: "1", name: "follow-ups" }, ({ engine }) =>
    engine.extractor.followUps({ topic, rawClaims, limit }),
  );
  return research(
    context,
    findings,
    result.slice(0, follow_up_searches).map((query) => ({ viewpoint: "follow-up", query })),
  );
}

/** A fact has to be read before there is any claim to make of it.  */
async function readForAnswers(context: ResearchRunContext, before: Findings): Promise<Findings> {
  const readsAll = context.decisions.make("own documents", (lookup) => readsYesOrNo(context, before, lookup));
  const tasks = before.topic.parts.flatMap(({ kind, query }): ClosedQuestion[] =>
    kind === "fact" || (kind === "yes_no" && readsAll) ? [{ kind, text: query }] : [],
  );
  const nameOf = (_: ClosedQuestion, index: number) => `reader-${index + 1}`;
  const team = { phase: "1", task: "questions read", role: "judge", tasks, nameOf } as const;
  const room = searchAllowance("1", context.settings.max_searches, before.searches.length);
  const { findings } = await runAgents(context, before, team, async (agent, question) => {
    await agent.readFor(question, before.passages, firstAnswerTeller(context, before, agent.lookup));
    await agent.readFurther(question, before.passages, Math.floor(room / tasks.length));
  });
  return findings;
}

/** Phase 1: understand the question, let a researcher search from each viewpoint that suits it, and read what they find. */
export const wideSearch: PhaseHandler = {
  phase: "1",
  name: "Wide search",
  async run(context, before) {
    const { header, settings, limits } = context;
    const request = {
      goal: header.goal,
      focus: header.focus,
      scope: settings.scope ?? null,
      hypotheses: settings.hypotheses,
      ...earlierQuestion(header),
    };
    const given = header.plan && (await fromGivenPlan(header.plan, request));
    const { result: proposed, findings: scoped } = await runAgent(
      context,
      before,
      { phase: "1", name: "scope" },
      async ({ engine }) => given?.plan ?? engine.planner.plan(request),
    );
    const plan = withEarlierHeadlines(context, proposed);
    await writeScope(context, {
      kind: plan.topic.kind,
      assumptions: plan.assumptions,
      headline_claims: plan.topic.headlines,
    });

    const planned = given?.searches ?? firstSearches(plan, limits);
    let findings = await research(context, { ...scoped, topic: plan.topic }, planned);
    if (findings.rawClaims.length < 2 * limits.claims) {
      const extra = plan.extraQueries.slice(0, limits.extra_searches).map((query) => ({ viewpoint: "general", query }));
      findings = await research(context, findings, extra);
    }
    findings = await followUp(context, findings);
    findings = await readForAnswers(context, findings);
    const assessment = assess(context, findings);
    await writeAssessment(context, findings, assessment);
    const statements =
      findings.rawClaims.length + findings.readings.filter(({ stance }) => stance !== "neutral").length;
    return {
      findings,
      summary: `${counted(assessment.sources.length, "source")} so far, with ${counted(statements, "statement")} to sift`,
    };
  },
};
