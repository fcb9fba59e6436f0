import { isDeepStrictEqual } from "node:util";
import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { LoneClaim, RunDiff } from "../../../schemas/comparison.js";
import type { Reviewable } from "../../../schemas/review.js";
import type { ComparedRun } from "../../runs/compared-run.js";
import { indexRun, type RunIndex } from "../audit/run-index.js";
import { claimChange, decidingQuotes, hasMovedQuotes } from "./diff-evidence.js";
import { setupChanges } from "./diff-setup.js";
import { sourceChanges } from "./diff-sources.js";
import { type Matches, matchClaims } from "./match-claims.js";

function correctionsOnlyIn(only_in: "earlier" | "later", pack: Reviewable, other: Reviewable) {
  return (pack.review?.corrections ?? [])
    .filter((one) => !other.review?.corrections.some((twin) => isDeepStrictEqual(one, twin)))
    .map((one) => ({ ...one, only_in }));
}

function hasReadItsSources(reader: RunIndex, run: RunIndex, claim: VerifiedClaim): boolean {
  const ids = run.normalizedOf(claim.claim_id).flatMap(({ source_ids }) => source_ids);
  const own = ids.flatMap((id) => run.sources.get(id) ?? []);
  return own.length > 0 && [...own, ...decidingQuotes(run, claim)].every(({ sha256 }) => reader.textHashes.has(sha256));
}

export const haveOneVerdict = (old: VerifiedClaim, now: VerifiedClaim) =>
  old.status === now.status && old.lean === now.lean;

interface Options {
  /** By id and by words, unless they are given. */
  matches?: Matches;
  isUnchanged?: typeof haveOneVerdict;
}

/** What changed from one run to another. It reads nothing but its arguments. */
export function diffRuns(earlierRun: ComparedRun, laterRun: ComparedRun, options: Options = {}): RunDiff {
  const [earlier, later] = [indexRun(earlierRun), indexRun(laterRun)];
  const [before, after] = [earlier.pack, later.pack];
  const setup = setupChanges(before, after);
  const { matches = matchClaims(earlier, later), isUnchanged = haveOneVerdict } = options;
  const pairs = later.claims.flatMap((now) => {
    const old = matches.get(now.claim_id);
    return old ? { held: isUnchanged(old, now), change: claimChange([earlier, old], [later, now]) } : [];
  });
  const moved = pairs.flatMap(({ held, change }) => (held ? [] : change));

  const set_aside: RunDiff["set_aside"] = [];
  const lone = (only_in: "earlier" | "later", isMatched: (claim: VerifiedClaim) => boolean) => {
    const [run, other] = only_in === "later" ? [later, earlier] : [earlier, later];
    const shown = moved.flatMap(({ gained, lost }) => (only_in === "later" ? gained : lost)).map(({ quote }) => quote);
    return run.claims.flatMap((claim): LoneClaim[] => {
      if (isMatched(claim)) return [];
      const { claim_id, label, statement, status, lean } = claim;
      const entry = { claim_id, label, statement, status, lean, evidence: decidingQuotes(run, claim) };
      const origins = run.originsOf(claim_id);
      const restates = origins.length > 0 && origins.every(({ quote }) => shown.some((text) => text.includes(quote)));
      const reason = restates ? "restates" : setup.length === 0 && hasReadItsSources(other, run, claim) && "selection";
      if (claim.headline || !reason) return [entry];
      set_aside.push({ ...entry, only_in, reason });
      return [];
    });
  };
  const kept = new Set(matches.values());
  return {
    setup,
    corrections: [...correctionsOnlyIn("earlier", before, after), ...correctionsOnlyIn("later", after, before)],
    sources: sourceChanges(earlier, later),
    added: lone("later", ({ claim_id }) => matches.has(claim_id)),
    removed: lone("earlier", (claim) => kept.has(claim)),
    changed: moved.filter(({ from, to }) => from !== to),
    leaning: moved.filter(({ from, to }) => from === to),
    shifted: pairs.flatMap(({ held, change }) => (held && hasMovedQuotes(change) ? change : [])),
    reworded: pairs.flatMap(({ change: { claim_id, label, statement, earlier_statement } }) =>
      earlier_statement ? { claim_id, label, statement, earlier_statement } : [],
    ),
    set_aside,
    unchanged: matches.size - moved.length,
  };
}
