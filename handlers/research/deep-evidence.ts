import { sum, unique } from "../../lib/platform/lists.js";
import { type RoundState, shouldStop } from "../../lib/rules/claims/termination.js";
import { durationMs, searchAllowance } from "../../lib/runs/budget.js";
import { allowanceOf, timesCovered } from "../../lib/runs/spending.js";
import { counted } from "../../lib/text/counted.js";
import { type Assessment, assess, deepQueries, writeAssessment } from "./assess.js";
import type { PhaseHandler, ResearchRunContext } from "./context.js";
import { type Findings, gather } from "./findings.js";
import { firstWave } from "./first-wave.js";
import { carriedAmong } from "./follow.js";
import { errandsOfRound, type Lead, leads } from "./leads.js";
import { readAcross, readForHeadlines } from "./read-across.js";
import { runErrands } from "./run-agents.js";
import { mayOverlap } from "./side-by-side.js";
import { tellProvisional } from "./tell-provisional.js";

async function searchRound(
  context: ResearchRunContext,
  before: Findings,
  round: number | "carried",
  chosen: Lead[],
): Promise<Findings> {
  const team = { phase: "3", task: `round ${round} searches` } as const;
  const { findings } = await runErrands(context, before, team, errandsOfRound(context, before, round, chosen));
  return readForHeadlines(context, [before, findings], { phase: "3", step: `round-${round}` });
}

const independentPieces = ({ evidence }: Assessment) =>
  unique(evidence.filter(({ counted }) => counted).map(({ cluster_id }) => cluster_id)).length;

const progressOf = ({ gaps, coverage }: Assessment) => ({
  closed_gaps: gaps.filter(({ state }) => state === "CLOSED").length,
  total_gaps: gaps.length,
  coverage,
});

function roundState(
  round: number,
  [before, after]: [Findings, Findings],
  [was, now]: [Assessment, Assessment],
): RoundState {
  return {
    round,
    searches: after.searches.length - before.searches.length,
    new_passages: after.passages.length - before.passages.length,
    new_independent_evidence: Math.max(0, independentPieces(now) - independentPieces(was)),
    ...progressOf(now),
    verdicts: now.claims.map(({ status, confidence }) => ({ status, confidence })),
  };
}

/** The one round of a run that searches once for each of its claims or cells. */
export const onlyRound = ({ searches }: Findings, assessment: Assessment): RoundState => ({
  round: 1,
  searches: searches.length,
  new_passages: sum(searches.map(({ result_count }) => result_count)),
  new_independent_evidence: independentPieces(assessment),
  ...progressOf(assessment),
  verdicts: [],
});

export async function isOutOfTime({ settings, journal, startedAt }: ResearchRunContext): Promise<boolean> {
  return (
    !!settings.max_time && Date.parse(await journal.clock("3")) - Date.parse(startedAt) >= durationMs(settings.max_time)
  );
}

/** No search is made whose results could not be judged. */
const searchesLeft = ({ settings, engine }: ResearchRunContext, { searches, calls }: Findings) =>
  Math.min(
    searchAllowance("3", settings.max_searches, searches.length),
    timesCovered(allowanceOf("3", settings, calls), engine.oneCall("judge")),
  );

function unsearchedCarried(context: ResearchRunContext, findings: Findings): Lead[] {
  const searched = deepQueries(findings);
  return carriedAmong(context, findings.claims)
    .filter(({ statement }) => !searched.has(statement))
    .map((claim) => ({ name: claim.id, query: claim.statement, claims: [claim] }));
}

/** However early the rounds end, each claim of the previous run gets a search in its own words. */
async function searchCarried(context: ResearchRunContext, findings: Findings): Promise<Findings> {
  const chosen = unsearchedCarried(context, findings).slice(0, searchesLeft(context, findings));
  return chosen.length === 0 || (await isOutOfTime(context))
    ? findings
    : searchRound(context, findings, "carried", chosen);
}

/** Phase 3: judge what phase 1 read (round 0), then search in rounds until the termination rule says stop. */
export const deepEvidence: PhaseHandler = {
  phase: "3",
  name: "Deep evidence",
  async run(context, start) {
    const { settings, limits } = context;
    let before = start;
    let was = assess(context, start);
    const reading = { phase: "3", step: "round-0", claims: start.claims, passages: start.passages } as const;
    let { findings, ahead } =
      mayOverlap(context) && !(await isOutOfTime(context))
        ? await firstWave(context, start, reading, leads(start, was))
        : { findings: await readAcross(context, start, reading), ahead: [] };
    const mostHeldBack = Math.floor(searchesLeft(context, findings) / 2);
    for (let round = 0; ; round++) {
      const now = assess(context, findings);
      findings = { ...findings, rounds: [...findings.rounds, roundState(round, [before, findings], [was, now])] };
      const made = ahead[round];
      if (made) {
        [before, was, findings] = [findings, now, gather(findings, made)];
        continue;
      }
      const heldBack = Math.min(unsearchedCarried(context, findings).length, mostHeldBack);
      const allowance = Math.max(0, searchesLeft(context, findings) - heldBack);
      const next = leads(findings, now);
      const room = {
        maxRounds: limits.rounds,
        budgetSpent: allowance === 0 || (await isOutOfTime(context)),
        queriesLeft: next.length > 0,
      };
      const stopReason = shouldStop(findings.rounds, room, settings.termination);
      if (stopReason) {
        const ended = await searchCarried(context, findings);
        const last = ended === findings ? now : assess(context, ended);
        await writeAssessment(context, ended, last);
        const summary = `${counted(last.evidence.length, "quote")} so far, coverage ${last.coverage.toFixed(2)}, ${stopReason} after round ${round}`;
        return { findings: { ...ended, stopReason }, summary };
      }
      await tellProvisional(context, findings, now);
      [before, was] = [findings, now];
      findings = await searchRound(
        context,
        findings,
        round + 1,
        next.slice(0, Math.min(limits.round_searches, allowance)),
      );
    }
  },
};
