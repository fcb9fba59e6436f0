import { isDeepStrictEqual } from "node:util";
import type { VerifiedClaim } from "../../../schemas/claims.js";
import { groupBy, overlaps, rankBy, unique } from "../../platform/lists.js";
import { numbersIn } from "../../text/numbers.js";
import { compareAnswers } from "../../text/same-answer.js";
import { coverage, termsOf, wordsOf } from "../../text/terms.js";
import type { RunIndex } from "../audit/run-index.js";
import NUMBER_WORDS from "./data/number-words.json" with { type: "json" };
import RELATION_WORDS from "./data/relation-words.json" with { type: "json" };
import { differInForce } from "./same-meaning.js";

const LEAST_OVERLAP = { fromOneQuote: 0.7, otherwise: 0.8 };

/** The earlier claim for each later claim's id. */
export type Matches = Map<string, VerifiedClaim>;

/** Whether two short answers are one. A figure that moved by however little is another answer. */
export function isOneAnswer(a: string | null = null, b: string | null = null): boolean {
  if (a === null || b === null) return a === b;
  const [first, second] = [a, b].map((text) => numbersIn(text, { spelled: true }).map(({ value }) => value));
  return isDeepStrictEqual(first, second) && compareAnswers(a, b) === "same";
}

/** Claims that answer a question can be drawn from one sentence, and differ only in the answer. */
export const haveOneAnswer = (a: VerifiedClaim, b: VerifiedClaim) => isOneAnswer(a.answer, b.answer);

const figuresOf = (text: string) =>
  [
    ...numbersIn(text).map(({ value, unit }) => `${value}${unit === "%" ? unit : ""}`),
    ...(text.normalize("NFKC").match(/\d+|[〇一二两三四五六七八九十百半]+/g) ?? []),
    ...wordsOf(text.toLowerCase().replaceAll("-", " ")).filter((word) => NUMBER_WORDS.includes(word)),
  ].sort();

/** Small words are no terms, yet these turn a sentence round, as "by" does in "was bought by". */
const relationsOf = (text: string) => wordsOf(text.toLowerCase()).filter((word) => RELATION_WORDS.includes(word));

/**
 * How alike two statements are, or 0 when they may say different things. With no model to tell a synonym from another
 * subject, a word may be replaced or moved only between statements that were drawn from one quote.
 */
export function likenessOf(a: string, b: string, fromOneQuote: boolean): number {
  const [first, second] = [termsOf(a), termsOf(b)];
  const shares = [coverage(first, second), coverage(second, first)];
  const likeness = Math.min(...shares);
  if (likeness < LEAST_OVERLAP[fromOneQuote ? "fromOneQuote" : "otherwise"]) return 0;
  if (differInForce(a, b)) return 0;
  if (!isDeepStrictEqual(figuresOf(a), figuresOf(b))) return 0;
  if (!fromOneQuote && !isDeepStrictEqual(relationsOf(a), relationsOf(b))) return 0;
  const inOrder = isDeepStrictEqual(
    first.filter((term) => second.includes(term)),
    second.filter((term) => first.includes(term)),
  );
  return fromOneQuote || (inOrder && shares.includes(1)) ? likeness : 0;
}

function unmatched(run: RunIndex, other: RunIndex) {
  const known = new Set(other.claims.map(({ claim_id }) => claim_id));
  return run.claims
    .filter(({ claim_id }) => !known.has(claim_id))
    .map((claim) => ({
      claim,
      terms: termsOf(claim.statement),
      quotes: run.originsOf(claim.claim_id).map(({ quote }) => quote),
    }));
}

type Unmatched = ReturnType<typeof unmatched>[number];

/** Finds the claims that hold enough of a statement's terms to be worth comparing with it. */
function candidatesAmong(claims: readonly Unmatched[]) {
  const holders = groupBy(
    claims.flatMap((one) => unique(one.terms).map((term) => ({ term, one }))),
    ({ term }) => term,
  );
  return (terms: readonly string[]) => {
    const shared = new Map<Unmatched, number>();
    for (const term of terms)
      for (const { one } of holders.get(term) ?? []) shared.set(one, (shared.get(one) ?? 0) + 1);
    return [...shared].filter(([, count]) => count / terms.length >= LEAST_OVERLAP.fromOneQuote).map(([one]) => one);
  };
}

/** Matches by id, then by words, the likest pair first. `strictly` leaves a word more or less to the models. */
export function matchClaims(earlier: RunIndex, later: RunIndex, { strictly = false } = {}): Matches {
  const ids = new Set(later.claims.map(({ claim_id }) => claim_id));
  const matches = new Map(earlier.claims.filter(({ claim_id }) => ids.has(claim_id)).map((one) => [one.claim_id, one]));
  const candidatesFor = candidatesAmong(unmatched(later, earlier));
  const pairs = unmatched(earlier, later).flatMap((old) =>
    candidatesFor(old.terms).flatMap((now) => {
      const fromOneQuote = overlaps(old.quotes, now.quotes);
      const likeness = likenessOf(old.claim.statement, now.claim.statement, fromOneQuote);
      const isAlike = strictly && !fromOneQuote ? likeness === 1 : likeness > 0;
      return isAlike && haveOneAnswer(old.claim, now.claim)
        ? [{ old: old.claim, id: now.claim.claim_id, likeness }]
        : [];
    }),
  );
  const taken = new Set<VerifiedClaim>();
  for (const { old, id } of rankBy(pairs, ({ likeness }) => likeness)) {
    if (matches.has(id) || taken.has(old)) continue;
    matches.set(id, old);
    taken.add(old);
  }
  return matches;
}
