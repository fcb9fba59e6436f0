import { coverage, termsOf, UNSPACED } from "../../text/terms.js";
import { bearingClause } from "../../text/wording/comparison.js";
import { cuesIn, hasCue } from "./wording.js";

/** A sentence with this share of a condition's words has kept it, in whatever form. */
const KEPT_SHARE = 0.5;
const CLAUSE_END = /[,;](?!\d)|[、，；。]|\.(?: |$)/;

/** The words of each condition: after its cue, or in Japanese and Chinese the clause around it. */
function conditionsIn(text: string): string[] {
  return text.split(CLAUSE_END).flatMap((clause) => {
    const [cue] = cuesIn("condition", clause);
    return cue ? clause.slice(UNSPACED.test(clause) ? 0 : cue.index + cue[0].length) : [];
  });
}

/** Whether a sentence tells as always so what its source ties to a condition. Entailers let that by. */
export function dropsCondition(sentence: string, source: string): boolean {
  const own = termsOf(sentence);
  const unsaid = conditionsIn(source).filter((words) => coverage(termsOf(words), own) < KEPT_SHARE);
  const kept = conditionsIn(source).length - unsaid.length;
  return unsaid.length > 0 && cuesIn("any_condition", sentence).length < kept + unsaid.length;
}

const HEDGES = ["doubt", "hearsay", "association", "part"] as const;

/** Whether a sentence has a figure of its source's without the "up to" or "nearly" before it. */
const dropsBound = (sentence: string, source: string) =>
  !hasCue("any_bound", sentence) &&
  cuesIn("bound", source).some(({ groups }) => groups?.figure && sentence.includes(groups.figure));

/** Whether a sentence tells as a plain fact what its source gives as possible, as somebody's claim, or as true in part. */
export function dropsHedge(sentence: string, source: string): boolean {
  const clause = bearingClause(sentence, source, []);
  return (
    dropsBound(sentence, source) || HEDGES.some((hedge) => hasCue(hedge, clause) && !hasCue(`any_${hedge}`, sentence))
  );
}
