import type { Comparison, RunDiff } from "../../../schemas/comparison.js";
import type { Conclusion } from "../../../schemas/conclusion.js";
import { CURRENT_RULES } from "../../rules/versions/registry.js";
import type { StoredRun } from "../audit/read-run.js";
import { isOneAnswer, type Matches } from "./match-claims.js";

type Finding = Omit<Conclusion, "parts"> & { question?: string };

/** A run under the first rules has no conclusion of its own, and is concluded by today's. */
export const conclusionOf = (run: StoredRun): Conclusion =>
  run["audit_pack.json"].conclusion ??
  CURRENT_RULES.conclude(run["scope.json"].kind ?? "open", {
    gaps: run["gaps.jsonl"],
    claims: run["verified_claims.jsonl"],
    evidence: run["evidence.jsonl"],
  });

const findingsOf = (conclusion: Conclusion): Finding[] =>
  conclusion.parts.length > 0 ? conclusion.parts : [conclusion];

const sayTheSame = (a: Finding, b: Finding) => a.verdict === b.verdict && isOneAnswer(a.short, b.short);

/** How the later conclusion stands to the earlier one. The first that holds is told. */
export function answerChange(
  [before, now]: readonly [Conclusion, Conclusion],
  { setup, changed, leaning }: RunDiff,
  matches: Matches,
): Comparison["answer_change"] {
  const asked = new Map(findingsOf(now).map((finding) => [finding.question, finding]));
  // A lone question is the same one, however each run words it.
  const twinOf = ({ question }: Finding) => (before.parts.length === 0 ? findingsOf(now)[0] : asked.get(question));
  const pairs = findingsOf(before).flatMap((old) => {
    const twin = twinOf(old);
    return twin ? [[old, twin] as const] : [];
  });
  const carrying = new Set(now.claim_ids);
  const carried = new Set(now.claim_ids.map((id) => matches.get(id)?.claim_id ?? id));
  const moved = [...changed, ...leaning].filter(({ claim_id }) => carrying.has(claim_id));
  const hasOtherFindings =
    carried.size !== new Set(before.claim_ids).size ||
    before.claim_ids.some((id) => !carried.has(id)) ||
    moved.some(({ lean }) => lean.from !== lean.to);
  const changes = [
    ["other_question", setup.some(({ kind }) => kind === "question")],
    ["changed", pairs.some(([old, twin]) => !sayTheSame(old, twin))],
    ["findings", now.verdict === null && now.kind !== "fact" && hasOtherFindings],
    ["backing", moved.length > 0 || pairs.some(([old, twin]) => old.strength !== twin.strength)],
  ] as const;
  return changes.find(([, holds]) => holds)?.[0] ?? "same";
}
