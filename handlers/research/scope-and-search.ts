import { localPlanner } from "../../lib/engines/local/planner.js";
import { earlierQuestion, firstSearches } from "../../lib/engines/plan/first-searches.js";
import { fromGivenPlan } from "../../lib/engines/plan/given-plan.js";
import type { Plan, PlanRequest } from "../../lib/engines/roles/engine.js";
import type { Excerpt } from "../../lib/rules/evidence/judgement.js";
import type { ResearchRunContext } from "./context.js";
import { type Findings, gather } from "./findings.js";
import { withEarlierHeadlines } from "./follow.js";
import { writeScope } from "./plan-files.js";
import { research } from "./researchers.js";
import { runAgent, runAgents } from "./run-agents.js";
import { mayOverlap, sideBySide } from "./side-by-side.js";

/** The raw claims for each place in the report that make further searches needless. A chat model's are already chosen. */
const ENOUGH = { local: 2, chat: 1, quick: 0.5 };

interface Searched {
  plan: Plan;
  findings: Findings;
  /** No claim has been taken from these. */
  unread: Excerpt[];
}

async function scope(context: ResearchRunContext, before: Findings, request: PlanRequest, given?: Plan) {
  const { result, haul } = await runAgent(
    context,
    before,
    { phase: "1", name: "scope" },
    async ({ engine }) => given ?? engine.planner.plan(request),
  );
  const plan = withEarlierHeadlines(context, result);
  const { topic, assumptions } = plan;
  await writeScope(context, { kind: topic.kind, assumptions, headline_claims: topic.headlines });
  return { plan, haul, findings: { ...gather(before, [haul]), topic } };
}

async function planFirst(context: ResearchRunContext, before: Findings, request: PlanRequest): Promise<Searched> {
  const given = context.header.plan && (await fromGivenPlan(context.header.plan, request));
  const { plan, findings } = await scope(context, before, request, given?.plan);
  const searches = given?.searches ?? firstSearches(plan, context.limits);
  return { plan, findings: await research(context, findings, searches), unread: [] };
}

/** Claims come from searches in the question's own words, made while the planner thinks. Its searches add evidence. */
async function planMeanwhile(context: ResearchRunContext, before: Findings, request: PlanRequest): Promise<Searched> {
  const { limits } = context;
  const plain = await localPlanner.plan(request);
  const own = firstSearches(plain, limits);
  const planAndSearch = async () => {
    const { plan, haul, findings } = await scope(context, before, request);
    const tasks = firstSearches(plan, limits)
      .filter(({ query }) => own.every((made) => made.query !== query))
      // A chat model makes no follow-up searches, so these have their room.
      .slice(0, Math.max(0, limits.wide_searches + limits.follow_up_searches - own.length));
    const { hauls } = await runAgents(
      context,
      findings,
      { phase: "1", task: "planned searches", role: "extract", tasks, nameOf: (_, at) => `planned-${at + 1}` },
      (agent, { query, viewpoint }) => agent.search([query], viewpoint),
    );
    return { plan, hauls: [haul, ...hauls] };
  };
  const [{ plan, hauls }, researched] = await sideBySide(
    planAndSearch(),
    research(context, { ...before, topic: plain.topic }, own),
  );
  const findings = { ...gather(researched, hauls), topic: plan.topic };
  return { plan, findings, unread: findings.passages.slice(researched.passages.length) };
}

/** States the question and makes its first searches, and a few more if they give too few claims. */
export async function scopeAndSearch(context: ResearchRunContext, before: Findings): Promise<Findings> {
  const { header, settings, limits, engine } = context;
  const request = {
    goal: header.goal,
    focus: header.focus,
    scope: settings.scope ?? null,
    hypotheses: settings.hypotheses,
    ...earlierQuestion(header),
  };
  const startsAtOnce = engine.isQuick && !header.plan && mayOverlap(context);
  const { plan, findings, unread } = await (startsAtOnce ? planMeanwhile : planFirst)(context, before, request);
  const enough = ENOUGH[engine.isQuick ? "quick" : engine.usesChat("extract") ? "chat" : "local"];
  if (findings.rawClaims.length >= enough * limits.claims) return findings;
  const extra = plan.extraQueries.slice(0, limits.extra_searches).map((query) => ({ viewpoint: "general", query }));
  return research(context, findings, extra, unread);
}
