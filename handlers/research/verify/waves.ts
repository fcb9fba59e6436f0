import { isOwn } from "../../../lib/engines/authority/own-documents.js";
import type { Engine, Topic } from "../../../lib/engines/roles/engine.js";
import { topicOf } from "../../../lib/engines/statements/topic.js";
import { claimLimitsFor } from "../../../lib/engines/verify/limits.js";
import { groupBy } from "../../../lib/platform/lists.js";
import type { Claim } from "../../../lib/rules/claims/claim.js";
import type { Agent } from "../agent.js";
import type { ResearchRunContext } from "../context.js";
import { type Findings, gather, NO_FINDINGS } from "../findings.js";
import { runAgent, runAgents } from "../run-agents.js";

const CLAIMS_A_WAVE = 16;

interface Work {
  phase: "3" | "3.5";
  /** For the progress bar. */
  task: string;
  claims: readonly Claim[];
  /** The searches to make for each of some claims. */
  plan(engine: Engine, topic: Topic, claims: readonly Claim[]): Promise<string[][]>;
  /** The most that are read for a claim. */
  quotes: number;
  /** Asked before every wave but the first. */
  mustStop?(): Promise<boolean>;
}

/** Of even size, so that no last wave is one claim whose one lost search would pass for an outage. */
function wavesOf(claims: readonly Claim[]): Claim[][] {
  const count = Math.ceil(claims.length / CLAIMS_A_WAVE);
  const edge = (index: number) => Math.round((index * claims.length) / count);
  return Array.from({ length: count }, (_, index) => claims.slice(edge(index), edge(index + 1)));
}

/** A chat model words a wave's searches in one call. The local engine needs each claim's own subject. */
async function planWave(context: ResearchRunContext, { engine }: Agent, topic: Topic, wave: Claim[], { plan }: Work) {
  if (context.engine.usesChat("plan")) return plan(engine, topic, wave);
  const queries: string[][] = [];
  for (const claim of wave) queries.push(...(await plan(engine, topicOf(claim.statement), [claim])));
  return queries;
}

/** A chat model judges what is published, for it tells a study from a report. Only reading tells which text governs. */
async function readClaim({ engine }: ResearchRunContext, agent: Agent, claim: Claim, { quotes }: Work) {
  const { asks: _asks, ...toJudge } = claim;
  const toRead = agent.passages.filter((passage) => !engine.judgesInBatches || isOwn(agent.lookup, passage));
  const others = agent.passages.filter((passage) => !toRead.includes(passage));
  await agent.read([claim], toRead, () => quotes);
  if (others.length > 0) await agent.read([toJudge], others, () => quotes);
}

/**
 * Gives each claim an agent that searches and reads for it alone, a wave at a time. An agent is shown only its own
 * claim's judgements and readings, so that the work on a claim does not grow with their number.
 */
export async function inWaves(run: ResearchRunContext, before: Findings, work: Work): Promise<Findings> {
  const { phase, task, claims } = work;
  let done = 0;
  const context: ResearchRunContext = {
    ...run,
    limits: { ...run.limits, passages_per_search: claimLimitsFor(run.settings.depth).passages_per_search },
    fanOut: (name, tasks, agent) => run.fanOut({ ...name, whole: { done, total: claims.length } }, tasks, agent),
  };
  const judged = groupBy(before.judgements, ({ claimId }) => claimId);
  const requoted = groupBy(before.requoted, ({ claimId }) => claimId);
  const read = groupBy(before.readings, ({ question }) => question);
  const hauls: Findings[] = [];
  let { calls } = before;
  for (const [index, wave] of wavesOf(claims).entries()) {
    if (index > 0 && (await work.mustStop?.())) break;
    const { result: queries, findings: planned } = await runAgent(
      context,
      { ...NO_FINDINGS, calls },
      { phase, name: `wave-${index + 1}` },
      (agent) => planWave(context, agent, before.topic, wave, work),
    );
    const { findings } = await runAgents(
      context,
      planned,
      {
        ...{ phase, task, role: "judge", tasks: [...wave.entries()] },
        nameOf: ([, claim]) => claim.id,
        knows: ([, { id, statement }]) => ({
          topic: topicOf(statement),
          judgements: judged.get(id) ?? [],
          requoted: requoted.get(id) ?? [],
          readings: read.get(statement) ?? [],
        }),
      },
      async (agent, [place, claim]) => {
        await agent.search(queries[place] ?? [], claim.id, 1);
        await readClaim(context, agent, claim, work);
      },
    );
    ({ calls } = findings);
    hauls.push({ ...findings, calls: [], passages: [] });
    done += wave.length;
  }
  return { ...gather(before, hauls), calls };
}
