/** The closed sets of the method, free of any schema library so that light modules can import them. */
export const TIERS = ["S", "A", "B", "C", "D"] as const;
export const BIAS_FLAGS = ["sponsored", "affiliate", "vendor", "press_release"] as const;
export const STANCES = ["supports", "refutes", "qualifies", "supersedes", "unproven"] as const;
export const STATUSES = ["VERIFIED", "CONDITIONED", "CONTESTED", "REFUTED", "UNSUPPORTED"] as const;
export const LEANS = ["supports", "refutes", "mixed", "none"] as const;
export const RELEVANCES = ["high", "medium", "low"] as const;
export const PHASES = ["1", "2", "3", "3.5", "4"] as const;
export const DEPTHS = ["quick", "standard", "deep"] as const;
export const LENGTHS = ["brief", "standard", "long"] as const;
export const RISKS = ["low", "normal", "high"] as const;
export const SEARCH_MODES = ["hybrid", "semantic", "keyword"] as const;
export const OUTCOMES = ["complete", "partial", "insufficient"] as const;
export const STOP_REASONS = ["converged", "low_utility", "budget", "max_rounds", "exhausted"] as const;
export const VIEWPOINTS = ["mechanism", "market", "practice", "risks", "outlook", "alternatives", "academic"] as const;
export const COUNTED_KINDS = ["finding", "official", "expert", "report"] as const;
export const UNCOUNTED_KINDS = [
  "anecdote",
  "opinion",
  "assertion",
  "retracted",
  "unsure",
  "partial",
  "outdated",
  "replaced",
] as const;
export const CONDITIONS = [
  "premise",
  "one_source",
  "weak_sources",
  "dissent",
  "later_reversal",
  "no_counter_search",
] as const;
export const QUESTION_KINDS = ["yes_no", "fact", "comparison", "open"] as const;
export const VERDICTS = ["yes", "no", "mixed", "unknown"] as const;
export const RESULTS = ["wrong", "disputed", "not_found", "correct"] as const;
export const STRENGTHS = ["confirmed", "likely", "stated", "disputed", "none"] as const;
export const RELATIONS = ["replaced", "earlier", "other_scope", "disputed"] as const;
export const FAILURE_KINDS = [
  "tool_timeout",
  "tool_error",
  "tool_permission",
  "malformed_json",
  "schema_violation",
  "quote_not_found",
  "unknown_citation",
  "verification_skipped",
  "retry_loop",
  "claimed_but_not_done",
] as const;

export type Tier = (typeof TIERS)[number];
export type BiasFlag = (typeof BIAS_FLAGS)[number];
export type Stance = (typeof STANCES)[number];
export type Status = (typeof STATUSES)[number];
export type Lean = (typeof LEANS)[number];
export type Relevance = (typeof RELEVANCES)[number];
export type Phase = (typeof PHASES)[number];
export type Depth = (typeof DEPTHS)[number];
export type Length = (typeof LENGTHS)[number];
export type SearchMode = (typeof SEARCH_MODES)[number];
export type Outcome = (typeof OUTCOMES)[number];
export type StopReason = (typeof STOP_REASONS)[number];
export type Viewpoint = (typeof VIEWPOINTS)[number];
export type EvidenceKind = (typeof COUNTED_KINDS)[number] | (typeof UNCOUNTED_KINDS)[number];
export type Condition = (typeof CONDITIONS)[number];
export type FailureKind = (typeof FAILURE_KINDS)[number];
export type QuestionKind = (typeof QUESTION_KINDS)[number];
export type Strength = (typeof STRENGTHS)[number];
