import type { Outcome } from "../../schemas/vocabulary.js";
import { outcomeOf } from "../claims/termination.js";
import type { StoredRun } from "./read-run.js";

/** The outcome that the rules give for a run's files. */
export function outcomeByRules(run: StoredRun, coverage: number): Outcome {
  const { stop_reason, rules } = run["audit_pack.json"];
  return outcomeOf(
    { stopReason: stop_reason, coverage, hasEvidence: run["evidence.jsonl"].length > 0 },
    rules.termination,
  );
}
