import type { Charge } from "../../../schemas/audit-pack.js";
import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Outcome, StopReason } from "../../../schemas/common/vocabulary.js";
import type { Conclusion } from "../../../schemas/conclusion.js";
import type { Evidence, SourceRow } from "../../../schemas/evidence.js";
import type { CounterSearch, Failure, Gap, SearchRow } from "../../../schemas/logs.js";
import type { Table } from "../../../schemas/table.js";
import type { Brief } from "../../engines/roles/engine.js";
import type { SearchFilters } from "../../retrieval/search/source.js";
import type { RunHeader } from "../../runs/run-header.js";
import type { ModelCall } from "../../runs/spending.js";
import type { ReviewView } from "./review-view.js";

/** What a report is made from. */
export interface RunRecord {
  header: RunHeader;
  asOf: string;
  filters: SearchFilters;
  outcome: Outcome;
  stopReason: StopReason;
  coverage: number;
  /** Absent in a review of a run whose rules have none. */
  conclusion?: Conclusion | undefined;
  studies?: Table | undefined;
  brief: Brief;
  claims: VerifiedClaim[];
  /** By claim id. */
  themes: ReadonlyMap<string, string>;
  evidence: Evidence[];
  sources: SourceRow[];
  gaps: Gap[];
  searches: SearchRow[];
  counterSearches: CounterSearch[];
  failures: Failure[];
  calls: readonly ModelCall[];
  charges?: readonly Charge[] | undefined;
  review?: ReviewView | undefined;
}

/** The answer in plain words. The whole text is rendered only for whoever asks. */
export interface Report {
  answer: string;
  markdown(): string;
}
