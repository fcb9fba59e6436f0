import type { RankedWindow } from "../../lib/engines/roles/reader.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import { type Excerpt, excerptKey } from "../../lib/rules/evidence/judgement.js";

/** A quote to judge against a claim. It names the claim by id, since a claim's words may have to be withheld. */
export interface Pairing<Quote extends Excerpt = Excerpt> {
  claimId: string;
  quote: Quote;
}

/** What an agent has picked out and nobody has yet read. A window is read for its claim's question. */
export interface Choice {
  quotes: Pairing[];
  windows: Pairing<RankedWindow>[];
}

export const isEmpty = ({ quotes, windows }: Choice) => quotes.length + windows.length === 0;

/** What several agents chose stays with the first of them, in the order of their tasks. */
export function withoutRepeats(choices: readonly Choice[], claims: readonly Claim[]): Choice[] {
  const questions = new Map(claims.map(({ id, asks }) => [id, asks?.text]));
  const taken = new Set<string>();
  const isFirst = ({ claimId, quote }: Pairing) => {
    const key = `${questions.get(claimId) ?? claimId} ${excerptKey(quote)}`;
    return !taken.has(key) && !!taken.add(key);
  };
  return choices.map(({ quotes, windows }) => ({ quotes: quotes.filter(isFirst), windows: windows.filter(isFirst) }));
}
