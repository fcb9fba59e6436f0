import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { ChangedClaim, Quoted } from "../../../schemas/comparison.js";
import { groupBy } from "../../platform/lists.js";
import { weigh } from "../../rules/claims/status.js";
import type { RunIndex } from "../audit/run-index.js";
import { addressOf, citedPart } from "./diff-sources.js";

type QuoteChanges = Pick<ChangedClaim, "gained" | "lost" | "regraded">;
type Side = readonly [RunIndex, VerifiedClaim];

const GRADES = ["stance", "kind", "tier", "bias_flags", "published_at"] as const;

/** Those that enter the status rule. */
export function decidingQuotes(run: RunIndex, claim: VerifiedClaim): Quoted[] {
  return quotesOf(run, claim).filter(decides);
}

const decides = ({ counted, stance }: Quoted) => counted || stance === "supersedes";

export function quotesOf(run: RunIndex, claim: VerifiedClaim): Quoted[] {
  return run
    .evidenceOf(claim.claim_id)
    .flatMap(({ evidence_id, source_id, quote, stance, kind, counted, tier, bias_flags }) => {
      const source = run.sources.get(source_id);
      return source ? { ...citedPart(source), evidence_id, quote, stance, kind, counted, tier, bias_flags } : [];
    });
}

/** Ids change with a source's tier, date or text, so a quote is known by its words and where it stands. */
const standsAlike = (a: Quoted, b: Quoted) =>
  addressOf(a) === addressOf(b) || (!(a.url && b.url) && (a.sha256 === b.sha256 || a.location === b.location));

export const hasMovedQuotes = ({ gained, lost, regraded }: QuoteChanges) =>
  gained.length + lost.length + regraded.length > 0;

function quoteChanges(earlier: Side, later: Side): QuoteChanges {
  const left = new Set(quotesOf(...earlier));
  const byWords = groupBy([...left], ({ quote }) => quote);
  const gained: Quoted[] = [];
  const regraded: QuoteChanges["regraded"] = [];
  for (const now of quotesOf(...later)) {
    const old = byWords.get(now.quote)?.find((one) => left.has(one) && standsAlike(one, now));
    if (!old) {
      if (decides(now)) gained.push(now);
      continue;
    }
    left.delete(old);
    const changes = GRADES.map((field) => ({
      field,
      from: String(old[field] ?? "") || null,
      to: String(now[field] ?? "") || null,
    })).filter(({ from, to }) => from !== to);
    if (changes.length > 0 && (decides(old) || decides(now))) regraded.push({ ...now, changes });
  }
  return { gained, lost: [...left].filter(decides), regraded };
}

function independentOf([run, { claim_id }]: Side) {
  const count = (side: "for" | "against") => weigh(run.evidenceOf(claim_id), side).clusters.length;
  return { for: count("for"), against: count("against") };
}

/** What moved a verdict besides its quotes. */
function otherCauses(earlier: Side, later: Side, quotes: QuoteChanges): ChangedClaim["causes"] {
  const both = <Value>(read: (...side: Side) => Value) => [read(...earlier), read(...later)] as const;
  const [attacked, attackedNow] = both((run, claim) => run.counterSearchesOf(claim.claim_id).length > 0);
  const [relaxed, relaxedNow] = both((_run, claim) => !!claim.relaxation_reason);
  const [day, dayNow] = both((run) => run.pack.as_of);
  const [verdict, verdictNow] = both((_run, { status, lean }) => `${status} ${lean}`);
  const [voices, voicesNow] = both((...side) => JSON.stringify(independentOf(side)));
  if (verdict === verdictNow) return [];
  const causes: ChangedClaim["causes"] = [];
  // A claim that has lost its backing is no longer searched against, and then the search is no cause.
  const lacksOnlyThat = both((_run, { conditions }) => conditions.join() === "no_counter_search").includes(true);
  if (attacked !== attackedNow && lacksOnlyThat) causes.push(attackedNow ? "attacked" : "unattacked");
  if (relaxed !== relaxedNow) causes.push(relaxedNow ? "relaxed" : "unrelaxed");
  if (causes.length > 0 || hasMovedQuotes(quotes)) return causes;
  return [day === dayNow || voices !== voicesNow ? "regrouped" : "aged"];
}

/** How one claim stands in two runs. */
export function claimChange(earlier: Side, later: Side): ChangedClaim {
  const [[, old], [, now]] = [earlier, later];
  const quotes = quoteChanges(earlier, later);
  return {
    ...{ claim_id: now.claim_id, label: now.label, statement: now.statement },
    ...{ from: old.status, to: now.status, lean: { from: old.lean, to: now.lean } },
    earlier_statement: old.statement === now.statement ? null : old.statement,
    independent: { from: independentOf(earlier), to: independentOf(later) },
    ...quotes,
    causes: otherCauses(earlier, later, quotes),
  };
}
