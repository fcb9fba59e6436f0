import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import { unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { weigh } from "../../rules/claims/status.js";
import { sideOf } from "../../rules/evidence/scoring.js";

type Side = ReturnType<typeof weigh<Evidence>>;

/** How many stand on one side, how many of them are independent, and how many are of high quality. */
function sideLine(name: "for" | "against", { items, clusters, strong }: Side, say: Say): string {
  const [count, sources] = [clusters.length, unique(items.map(({ source_id }) => source_id)).length];
  return say(`reason.${name}`, {
    count,
    repeated: sources > count && say("reason.repeated", { sources, count }),
    quality: strong < count && say(strong > 0 ? "reason.some_weak" : "reason.all_weak", { strong }),
  });
}

/** Which part of the status rule an UNSUPPORTED claim with counted evidence falls short of. */
function shortfall(pro: Side, con: Side): string {
  if (pro.weight > con.weight) return pro.strong === 0 && con.strong > 0 ? "outclassed" : "one_source";
  if (con.strong >= 2) return "not_outweighed";
  return pro.weight === con.weight ? "even" : "too_few_against";
}

function ruling({ status, lean, conditions, relaxation_reason }: VerifiedClaim, pro: Side, con: Side, say: Say) {
  if (status === "UNSUPPORTED") return say(`reason.short.${shortfall(pro, con)}`);
  if (status === "CONTESTED") return say(`reason.CONTESTED.${lean}`);
  if (status !== "CONDITIONED") return say(`reason.${status}`, { dissent: pro.weight > 0 && con.weight > 0 });
  const causes = conditions.map((condition) => say(`reason.because.${condition}`)).join(say("semicolon"));
  return say(relaxation_reason ? "reason.relaxed" : "reason.CONDITIONED", { causes, alone: pro.clusters.length === 1 });
}

/** Why a claim has its status, as sentences with no score. They follow from the same evidence that is quoted under it. */
export function statusReason(claim: VerifiedClaim, evidence: readonly Evidence[], say: Say): string[] {
  const [pro, con] = [weigh(evidence, "for"), weigh(evidence, "against")];
  const has = (wanted: Evidence["stance"]) => evidence.some(({ stance }) => stance === wanted);
  const later = [
    has("supersedes") && !claim.conditions.includes("later_reversal") && say("reason.reversed"),
    has("unproven") && say("reason.unproven"),
  ];
  const hasQuoteOn = (side: "for" | "against") => evidence.some(({ stance }) => sideOf(stance) === side);
  const told = (name: "for" | "against", side: Side) =>
    side.items.length > 0
      ? sideLine(name, side, say)
      : say(`reason.${hasQuoteOn(name) ? "uncounted" : "none"}_${name}`);
  if (evidence.length === 0) return [say("reason.nothing")];
  const sides = [told("for", pro), told("against", con)];
  return [
    ...(claim.lean === "refutes" ? sides.reverse() : sides),
    claim.lean === "none" ? say("reason.short.no_weight") : ruling(claim, pro, con, say),
    ...later,
  ].flatMap((line) => line || []);
}
