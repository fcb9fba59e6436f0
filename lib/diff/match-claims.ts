import { isDeepStrictEqual } from "node:util";
import type { VerifiedClaim } from "../../schemas/claims.js";
import type { StoredRun } from "../audit/read-run.js";
import { areOpposed } from "../engines/local/comparison.js";
import { has } from "../engines/local/cues.js";
import { overlaps, rankBy } from "../lists.js";
import { numbersIn } from "../text/numbers.js";
import { coverage, termsOf, wordsOf } from "../text/terms.js";
import NUMBER_WORDS from "./data/number-words.json" with { type: "json" };

const LEAST_OVERLAP = { fromOneQuote: 0.7, otherwise: 0.8 };
const TELLING_CUES = ["retraction", "reversal", "qualifier", "hedge", "unproven", "speech"] as const;

const figuresOf = (text: string) =>
  [
    ...numbersIn(text).map(({ value, unit }) => `${value}${unit === "%" ? unit : ""}`),
    ...(text.normalize("NFKC").match(/\d+|[〇一二两三四五六七八九十百半]+/g) ?? []),
    ...wordsOf(text.toLowerCase().replaceAll("-", " ")).filter((word) => NUMBER_WORDS.includes(word)),
  ].sort();

/**
 * How alike two statements are, or 0 when they may say different things. With no model to tell a synonym from another
 * subject, a word may be replaced or moved only between statements that were drawn from one quote.
 */
export function likenessOf(a: string, b: string, fromOneQuote: boolean): number {
  const [first, second] = [termsOf(a), termsOf(b)];
  const shares = [coverage(first, second), coverage(second, first)];
  const likeness = Math.min(...shares);
  if (likeness < LEAST_OVERLAP[fromOneQuote ? "fromOneQuote" : "otherwise"]) return 0;
  if (areOpposed(a, b) || TELLING_CUES.some((cue) => has(cue, a) !== has(cue, b))) return 0;
  if (!isDeepStrictEqual(figuresOf(a), figuresOf(b))) return 0;
  const inOrder = isDeepStrictEqual(
    first.filter((term) => second.includes(term)),
    second.filter((term) => first.includes(term)),
  );
  return fromOneQuote || (inOrder && shares.includes(1)) ? likeness : 0;
}

function unmatched(run: StoredRun, other: StoredRun) {
  const known = new Set(other["verified_claims.jsonl"].map(({ claim_id }) => claim_id));
  return run["verified_claims.jsonl"]
    .filter(({ claim_id }) => !known.has(claim_id))
    .map((claim) => ({
      claim,
      quotes: run["raw_claims.jsonl"].filter(({ claim_id }) => claim_id === claim.claim_id).map(({ quote }) => quote),
    }));
}

/** The earlier claim for each later claim's id: by id, then by meaning, the likest pair first. */
export function matchClaims(earlier: StoredRun, later: StoredRun): Map<string, VerifiedClaim> {
  const ids = new Set(later["verified_claims.jsonl"].map(({ claim_id }) => claim_id));
  const matches = new Map(
    earlier["verified_claims.jsonl"].filter(({ claim_id }) => ids.has(claim_id)).map((one) => [one.claim_id, one]),
  );
  const fresh = unmatched(later, earlier);
  const pairs = unmatched(earlier, later).flatMap((old) =>
    fresh.flatMap((now) => {
      const likeness = likenessOf(old.claim.statement, now.claim.statement, overlaps(old.quotes, now.quotes));
      return likeness > 0 ? [{ old: old.claim, id: now.claim.claim_id, likeness }] : [];
    }),
  );
  for (const { old, id } of rankBy(pairs, ({ likeness }) => likeness))
    if (!matches.has(id) && ![...matches.values()].includes(old)) matches.set(id, old);
  return matches;
}
