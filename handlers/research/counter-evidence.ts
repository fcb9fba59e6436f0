import { attackErrands, wordAttacks } from "./attacks.js";
import type { PhaseHandler } from "./context.js";
import { gather } from "./findings.js";
import { assessUnchallenged, closeAttacks, statusesOf } from "./log-attacks.js";
import { readForHeadlines } from "./read-across.js";
import { runErrands } from "./run-agents.js";

/** Phase 3.5: a sceptic attacks every key claim, and every claim that would otherwise be VERIFIED. */
export const counterEvidence: PhaseHandler = {
  phase: "3.5",
  name: "Counter-evidence",
  async run(context, before) {
    const unchallenged = assessUnchallenged(context, before);
    const statuses = statusesOf(unchallenged);
    const targets = before.claims.filter((claim) => claim.key || statuses.get(claim.id) === "VERIFIED");
    if (before.earlyAttacks?.length)
      return closeAttacks(context, gather(before, before.earlyAttacks), { targets, unchallenged });
    const { findings: planned, result: queries } = await wordAttacks(context, before, targets, unchallenged);
    const sceptics = attackErrands(context, planned, targets, queries);
    const { findings: searched } = await runErrands(context, planned, { phase: "3.5", task: "sceptics" }, sceptics);
    const read = await readForHeadlines(context, [before, searched], { phase: "3.5", step: "across" });
    return closeAttacks(context, read, { targets, unchallenged });
  },
};
