import type Type from "typebox";
import { AuditPack, Checkpoints } from "./audit-pack.js";
import { ClaimCard, Contradiction, NormalizedClaim, RawClaimRow, VerifiedClaim } from "./claims.js";
import { Evidence, SourceRow } from "./evidence.js";
import { CounterSearch, CoverageMap, Failure, Gap, Scope, SearchRow, SubQuestions } from "./logs.js";

/** Files that hold one JSON value. */
export const JSON_ARTIFACTS = {
  "scope.json": Scope,
  "sub_questions.json": SubQuestions,
  "coverage_map.json": CoverageMap,
  "checkpoints.json": Checkpoints,
  "audit_pack.json": AuditPack,
};

/** Files that hold one JSON value a line. */
export const LINE_ARTIFACTS = {
  "sources.jsonl": SourceRow,
  "raw_claims.jsonl": RawClaimRow,
  "normalized_claims.jsonl": NormalizedClaim,
  "contradictions.jsonl": Contradiction,
  "gaps.jsonl": Gap,
  "evidence.jsonl": Evidence,
  "counterevidence_log.jsonl": CounterSearch,
  "verified_claims.jsonl": VerifiedClaim,
  "search_log.jsonl": SearchRow,
  "claim_cards.jsonl": ClaimCard,
  "failures.jsonl": Failure,
};

/** Text files that every finished run has. */
export const TEXT_ARTIFACTS = ["final_report.md", "search_log.md", "README.md"] as const;

/** Text files that a run may lack: one from an earlier version, or one that is not of a series. */
export const OPTIONAL_TEXT_ARTIFACTS = ["final_report.html", "changes.md"] as const;

export type JsonArtifact = keyof typeof JSON_ARTIFACTS;
export type LineArtifact = keyof typeof LINE_ARTIFACTS;
export type TextArtifact = (typeof TEXT_ARTIFACTS | typeof OPTIONAL_TEXT_ARTIFACTS)[number];
export type ValueOf<Name extends JsonArtifact> = Type.Static<(typeof JSON_ARTIFACTS)[Name]>;
export type RowOf<Name extends LineArtifact> = Type.Static<(typeof LINE_ARTIFACTS)[Name]>;
