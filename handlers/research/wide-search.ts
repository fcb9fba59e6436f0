import type { ClosedQuestion } from "../../lib/engines/roles/reader.js";
import { searchAllowance } from "../../lib/runs/budget.js";
import { counted } from "../../lib/text/counted.js";
import { readsYesOrNo } from "./answer-claims.js";
import { assess, writeAssessment } from "./assess.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";
import { research } from "./researchers.js";
import { runAgent, runAgents } from "./run-agents.js";
import { scopeAndSearch } from "./scope-and-search.js";
import { firstAnswerTeller } from "./tell-first-answer.js";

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
    let findings = await scopeAndSearch(context, before);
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
