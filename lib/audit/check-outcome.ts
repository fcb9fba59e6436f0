import type { Outcome } from "../../schemas/vocabulary.js";
import { outcomeOf } from "../claims/termination.js";
import { verifyOutcome } from "../verify/outcome.js";
import type { StoredRun } from "./read-run.js";

/** The outcome that the rules give for a run's files. */
export function outcomeByRules(run: StoredRun, coverage: number): Outcome {
  const { stop_reason, rules, verify } = run["audit_pack.json"];
  if (verify) return verifyOutcome(run["verified_claims.jsonl"], run["search_log.jsonl"], rules.termination);
  return outcomeOf(
    { stopReason: stop_reason, coverage, hasEvidence: run["evidence.jsonl"].length > 0 },
    rules.termination,
  );
}
