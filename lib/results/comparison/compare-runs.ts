import type { Comparison } from "../../../schemas/comparison.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import type { StoredRun } from "../audit/read-run.js";
import { indexRun } from "../audit/run-index.js";
import { answerChange, conclusionOf } from "./diff-answer.js";
import { diffRuns } from "./diff-runs.js";
import { matchClaims } from "./match-claims.js";
import { matchParaphrases } from "./match-paraphrases.js";

/** The date that a run speaks for comes before the time when it was made, since `--until` can look back. */
const timeOf = ({ "audit_pack.json": { as_of, created_at } }: StoredRun) => `${as_of} ${created_at}`;

function describe(run: StoredRun): Comparison["earlier"] {
  const { task_id, as_of, created_at, summary } = run["audit_pack.json"];
  const claims = run["verified_claims.jsonl"].length;
  return { task_id, as_of, created_at, claims, answer: summary.answer, conclusion: conclusionOf(run) };
}

/** What changed between two finished runs, from the earlier to the later, whichever is named first. */
export async function compareRuns(first: StoredRun, second: StoredRun, runtime: Runtime): Promise<Comparison> {
  const swapped = timeOf(first) > timeOf(second);
  const [before, after] = swapped ? [second, first] : [first, second];
  const indexes = [indexRun(before), indexRun(after)] as const;
  const byWords = matchClaims(...indexes, { strictly: true });
  const taken = new Set(byWords.values());
  const paraphrases = await matchParaphrases(
    before["verified_claims.jsonl"].filter((claim) => !taken.has(claim)),
    after["verified_claims.jsonl"].filter(({ claim_id }) => !byWords.has(claim_id)),
    runtime,
  );
  const matches = paraphrases ? new Map([...byWords, ...paraphrases]) : matchClaims(...indexes);
  const diff = diffRuns(before, after, { matches });
  const [earlier, later] = [describe(before), describe(after)];
  return {
    earlier,
    later,
    swapped,
    answer_change: answerChange([earlier.conclusion, later.conclusion], diff, matches),
    matched_by: paraphrases ? "meaning" : "words",
    ...diff,
  };
}
