import type { Claim } from "../../lib/rules/claims/claim.js";
import { attackErrands, wordAttacksEarly } from "./attacks.js";
import type { ResearchRunContext } from "./context.js";
import { type Findings, gather, type Haul } from "./findings.js";
import { errandsOfRound, type Lead } from "./leads.js";
import { outlineEarly } from "./plan-brief.js";
import { errandsAcross, type Reading } from "./read-across.js";
import { type Errand, runErrands } from "./run-agents.js";
import { sideBySide } from "./side-by-side.js";

/** The rounds that the termination rule needs before it can say stop, and one more if that makes the last search. */
function firstRounds({ settings, limits }: ResearchRunContext, leads: readonly Lead[]): Lead[][] {
  const { round_searches: size, rounds } = limits;
  const { window_rounds } = settings.termination;
  const needed = Math.ceil(leads.length / size);
  const length = Math.min(rounds, needed <= window_rounds + 1 ? needed : window_rounds);
  return Array.from({ length }, (_, at) => leads.slice(at * size, (at + 1) * size));
}

/** It is not yet known which claims would be VERIFIED, so all are attacked. */
const keyFirst = (claims: readonly Claim[]) => claims.toSorted((a, b) => Number(b.key) - Number(a.key));

/**
 * Makes round 0 and the first rounds of searches at once, so that a chat model judges them in one wait. Meanwhile
 * the report is outlined and the searches against the claims are worded, and a quick run makes those too.
 * `ahead` is what rounds 1 and on brought.
 */
export async function firstWave(
  context: ResearchRunContext,
  start: Findings,
  reading: Reading,
  leads: readonly Lead[],
): Promise<{ findings: Findings; ahead: Haul[][] }> {
  const rounds = [
    errandsAcross(context, reading),
    ...firstRounds(context, leads).map((chosen, at) => errandsOfRound(context, start, at + 1, chosen)),
  ];
  const run = async (sceptics: Errand[]) => {
    const errands = [...rounds.flat(), ...sceptics];
    const { hauls } = await runErrands(context, start, { phase: "3", task: "searches and readings" }, errands);
    const broughtBy = (some: Errand[]) => some.flatMap((errand) => hauls[errands.indexOf(errand)] ?? []);
    return { byRound: rounds.map(broughtBy), earlyAttacks: broughtBy(sceptics) };
  };
  const wording = wordAttacksEarly(context, start);
  const attackToo = async () => run(attackErrands(context, start, keyFirst(start.claims), (await wording).result));
  const [[worded, outlined], { byRound, earlyAttacks }] = await sideBySide(
    sideBySide(wording, outlineEarly(context, start)),
    context.engine.isQuick ? attackToo() : run([]),
  );
  const [read = [], ...ahead] = byRound;
  const early = { attackQueries: worded.result, earlyAttacks, ...(outlined.result && { topics: outlined.result }) };
  return { findings: { ...gather(start, [worded.haul, outlined.haul, ...read]), ...early }, ahead };
}
