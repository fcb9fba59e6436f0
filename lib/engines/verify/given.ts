import type { AuditPack } from "../../../schemas/audit-pack.js";
import { INPUT_LIMITS } from "../../../schemas/common/input-limits.js";
import { cleanLine } from "../../documents/reading/clean-text.js";
import { overLimit, ResearchError } from "../../platform/errors.js";
import { groupBy, unique } from "../../platform/lists.js";
import { claimId } from "../../rules/claims/claim.js";
import type { Given, GivenClaim } from "../../runs/run-header.js";

export const MOST = { claims: INPUT_LIMITS.claims, claimCharacters: INPUT_LIMITS.lineCharacters, idCharacters: 200 };
/** The name of the corpus that holds the pages which a document cites. */
export const CITED_PAGES = "cited pages";

function idsOf(id: unknown, place: string): string[] {
  if (id === undefined || id === null) return [];
  // JSON numbers past 2^53 have already lost digits.
  const exact = typeof id === "string" || (typeof id === "number" && Math.abs(id) <= Number.MAX_SAFE_INTEGER);
  const text = exact ? cleanLine(String(id)) : "";
  if (exact && text.length <= MOST.idCharacters) return text ? [text] : [];
  throw new ResearchError("input-invalid", `${place}: the id cannot be kept as it is written.`, {
    hint: `Give it as text in quotes, of at most ${MOST.idCharacters} characters, or leave it out.`,
  });
}

/** `place` names the claim in a refusal. */
export function checkClaim({ id, claim }: { id?: unknown; claim?: unknown }, place: string): GivenClaim {
  const statement = typeof claim === "string" ? cleanLine(claim) : "";
  if (!/\p{L}/u.test(statement)) {
    const problem = claim === undefined ? 'there is no "claim" field' : "the claim is empty or is not text";
    throw new ResearchError("input-invalid", `${place}: ${problem}.`, {
      hint: 'A claim is one statement in words, as in {"id": "1", "claim": "Heat pumps cut bills."}',
    });
  }
  if (statement.length > MOST.claimCharacters) {
    const hint = "Split it into single statements, or pass the text as --document.";
    throw overLimit(`${place}: the claim has ${statement.length} characters`, MOST.claimCharacters, hint);
  }
  return { statement, ids: idsOf(id, place) };
}

/** Claims that differ only in case, spacing or the closing mark are one, with the first wording and every id. */
export function mergeClaims(claims: readonly GivenClaim[]): GivenClaim[] {
  const groups = [...groupBy(claims, ({ statement }) => claimId(statement)).values()];
  const hint = "Split the input, and verify each part in a run of its own.";
  if (groups.length > MOST.claims) throw overLimit(`There are ${groups.length} claims`, MOST.claims, hint);
  return groups.map((same) => ({ statement: same[0].statement, ids: unique(same.flatMap(({ ids }) => ids)) }));
}

/** For the audit pack. The claims are in it already, and the document's text is in the journal. */
export function packRecord({ document }: Given): NonNullable<AuditPack["verify"]> {
  if (!document) return { document: null };
  const { name, sha256, links, left_out } = document;
  return { document: { name, sha256, links, left_out } };
}
