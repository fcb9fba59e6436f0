import { basename, resolve } from "node:path";
import { openChatRoles } from "../../lib/engines/llm/chat-roles.js";
import { localEngine } from "../../lib/engines/local/local-engine.js";
import { localPlanner } from "../../lib/engines/local/planner.js";
import { estimateRun } from "../../lib/engines/plan/estimate-run.js";
import { earlierQuestion } from "../../lib/engines/plan/first-searches.js";
import { shownPlan } from "../../lib/engines/plan/shown-plan.js";
import { runEngine } from "../../lib/engines/run-engine.js";
import { sentenceCheck } from "../../lib/engines/written/check-sentence.js";
import type { JournalStore } from "../../lib/platform/runtime/journal-store.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { namedLanguage } from "../../lib/platform/settings/resolve-settings.js";
import { utcToday } from "../../lib/platform/time.js";
import { planFile } from "../../lib/results/follow-up/plan-file.js";
import { isWebSource } from "../../lib/retrieval/services/open-web.js";
import { isPath, readSources } from "../../lib/retrieval/sources/read-sources.js";
import { limitsFor } from "../../lib/runs/budget.js";
import { FailureDetector } from "../../lib/runs/failure-detector.js";
import { Journal } from "../../lib/runs/journal.js";
import { SourceShelf } from "../../lib/runs/source-shelf.js";
import { allowanceOf, usageOf } from "../../lib/runs/spending.js";
import { detectLanguage } from "../../lib/text/language.js";
import type { PlanResult } from "../../schemas/plan.js";
import { ROLES } from "../../schemas/settings/engines.js";
import { engineOf, modelOf, roleUsesChat } from "../../schemas/settings/role-engines.js";
import { openRequest } from "./open-request.js";
import { jobKeysOf } from "./plan-job.js";
import type { CheckedRequest, ResearchRequest } from "./request.js";

/** A plan has no folder. What it learns is in its result, which the run records. */
const UNKEPT: JournalStore = {
  load: async () => [],
  readBody: async () => undefined,
  append: async () => {},
  replace: async () => {},
};

async function askPlanner({ asked }: CheckedRequest, sourceLanguage: string | undefined, runtime: Runtime) {
  const { settings, signal, emit } = runtime;
  const { goal, focus } = asked;
  const spoken = detectLanguage(`${goal} ${focus ?? ""}`);
  const lookup = new SourceShelf(settings).get;
  const detector = new FailureDetector("1");
  const { engine, calls } = runEngine({
    local: localEngine(lookup, undefined),
    roles: roleUsesChat(settings, "plan") ? await openChatRoles(runtime) : undefined,
    journal: await Journal.open(UNKEPT, asked, signal),
    lookup,
    checkSentence: sentenceCheck(lookup, async () => undefined),
    run: {
      isQuick: false,
      asOf: settings.until ?? utcToday(),
      constraints: settings.constraints,
      reportLanguage: namedLanguage(settings) ?? spoken,
      sourceLanguage: sourceLanguage ?? spoken,
    },
  }).forStep({ step: "1/scope", detector, share: allowanceOf("1", settings, []) });
  const request = { goal, focus, scope: settings.scope ?? null, hypotheses: settings.hypotheses };
  const plan = await engine.planner.plan({ ...request, ...earlierQuestion(asked) });
  for (const { message, action } of detector.failures) emit({ type: "notice", message: `${message} (${action})` });
  // The local planner's remarks describe its engine, which the user may yet change.
  const { assumptions: stock } = await localPlanner.plan(request);
  const assumptions = plan.assumptions.filter((line) => !stock.includes(line));
  return {
    plan: shownPlan({ ...plan, assumptions }, limitsFor(settings.depth), settings.hypotheses),
    cost: usageOf(calls()).cost,
  };
}

/** Plans a run and estimates its cost. It reads the user's documents, fetches nothing, and writes no folder. */
export async function planResearch(request: ResearchRequest, given: Runtime, options: { folders: boolean }) {
  const { checked, runtime } = await openRequest(request, given, options);
  const { settings } = runtime;
  const { goal, focus, follows, plan: edited } = checked.asked;
  const own = settings.sources.filter((source) => !isWebSource(source));
  const read = await readSources(own, runtime, goal, checked.kept);
  await read.close();
  const language = read.corpora.length > 0 ? read.language : undefined;
  const { plan, cost } = edited ? { plan: edited, cost: 0 } : await askPlanner(checked, language, runtime);
  const result: PlanResult = {
    goal: follows?.asked ?? goal,
    resolved_goal: goal,
    focus,
    follows: follows?.task_id ?? null,
    plan,
    sources: settings.sources.map((source) => (isPath(source) ? basename(resolve(source)) : source)),
    depth: settings.depth,
    engines: ROLES.map((role) => ({ role, engine: engineOf(settings, role), model: modelOf(settings, role) ?? null })),
    estimate: estimateRun(plan, runtime),
    planning_cost: cost,
  };
  return { result, file: await planFile(result, jobKeysOf(request, result.goal, runtime), settings.templates) };
}
