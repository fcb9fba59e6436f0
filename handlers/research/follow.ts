import { isDeepStrictEqual } from "node:util";
import type { Normalised, Plan } from "../../lib/engines/roles/engine.js";
import { unique } from "../../lib/platform/lists.js";
import { type Carrying, carryClaims } from "../../lib/results/series/carry-claims.js";
import { newSourceTest } from "../../lib/results/series/new-sources.js";
import type { Claim, RawClaim } from "../../lib/rules/claims/claim.js";
import type { ReadSource } from "../../lib/runs/decisions.js";
import type { ResearchRunContext } from "./context.js";
import type { Findings } from "./findings.js";

/** A chat model may word the same question's headline claim anew each time, and a series keeps its first wording. */
export function withEarlierHeadlines({ header }: ResearchRunContext, plan: Plan): Plan {
  if (!header.previous?.headlines.length) return plan;
  const { run, headlines } = header.previous;
  const question = ({ goal, focus, settings }: { goal: string; focus: string | null; settings: object }) => [
    goal,
    focus,
    ...["scope", "hypotheses"].map((key) => Reflect.get(settings, key)),
  ];
  if (!isDeepStrictEqual(question(run["audit_pack.json"]), question(header))) return plan;
  const reworded = plan.topic.headlines.filter((statement) => !headlines.includes(statement));
  const assumptions = plan.assumptions.filter((line) => !reworded.some((statement) => line.endsWith(statement)));
  return { ...plan, assumptions, topic: { ...plan.topic, headlines } };
}

/** How many claims to ask the normaliser for, and how the previous run's then join them. */
export function planCarrying(
  { header, limits }: ResearchRunContext,
  { rawClaims, passages }: Findings,
  lookup: ReadSource,
) {
  if (!header.previous) return { limit: limits.claims, carry: (found: Normalised) => found };
  const { carried } = header.previous;
  const isNewSource = newSourceTest(header.previous, header);
  const isNew: Carrying["isNew"] = ({ sourceId }) => isNewSource(lookup(sourceId));
  const sources = unique(passages.map(({ sourceId }) => sourceId)).map(lookup);
  // Carried claims are found again, and must not crowd out what a new source says.
  const extra = rawClaims.some(({ quote }) => isNew(quote)) ? carried.length : 0;
  return {
    limit: limits.claims + extra,
    carry: (found: Normalised, all: readonly RawClaim[]) =>
      carryClaims(found, { carried, rawClaims: all, sources, isNew, limit: limits.claims }),
  };
}

export const carriedAmong = ({ header }: ResearchRunContext, claims: readonly Claim[]) =>
  claims.filter(({ id }) => header.previous?.carried.some(({ claim }) => claim.claim_id === id));

export function followsInPack({ follows }: ResearchRunContext["header"]) {
  if (!follows) return {};
  const { folder_name: _name, ...told } = follows;
  return { follows: told };
}
