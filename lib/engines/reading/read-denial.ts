import type { Entailer } from "../../models/roles/entailer.js";
import { numbersIn } from "../../text/numbers.js";
import { bearingClause, isNegated } from "../../text/wording/comparison.js";
import { factProbe } from "./fact-probe.js";
import { secondCheck } from "./second-check.js";
import { type Proposal, said } from "./to-reading.js";

/**
 * A reader copies "ten years" out of "It does not last ten years" as readily as out of "It lasts ten years", with the
 * "not" or without. The entailer tells that from "It is not due until June", which does answer.
 */
export async function readDenial(
  entailer: Entailer,
  question: string,
  [setting, text]: [string, string],
  words: string,
): Promise<Proposal | undefined> {
  const clause = bearingClause(words, text, []);
  if (isNegated(question) || !isNegated(clause) || !clause.includes(words)) return undefined;
  const denied = isNegated(words) ? numbersIn(words)[0]?.text : words;
  if (!denied) return undefined;
  const { supports, refutes } = await secondCheck(entailer, setting + text, factProbe(question, denied));
  const isContradicted = refutes > Math.max(supports, 1 - supports - refutes);
  return isContradicted ? { ...said(false, refutes, "checked", `it denies ${denied}`), denied } : undefined;
}
