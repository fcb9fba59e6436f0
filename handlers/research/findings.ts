import type { Normalised, ProposedSection, Topic } from "../../lib/engines/roles/engine.js";
import type { Reading } from "../../lib/engines/roles/reader.js";
import type { CellWork, Row } from "../../lib/engines/table/rows.js";
import { uniqueBy } from "../../lib/platform/lists.js";
import type { Claim, RawClaim } from "../../lib/rules/claims/claim.js";
import type { PlannedGap } from "../../lib/rules/claims/gaps.js";
import type { RoundState } from "../../lib/rules/claims/termination.js";
import { type Excerpt, excerptKey, type Judgement } from "../../lib/rules/evidence/judgement.js";
import type { ModelCall } from "../../lib/runs/spending.js";
import type { PhaseRecord } from "../../schemas/audit-pack.js";
import type { StopReason } from "../../schemas/common/vocabulary.js";
import type { CounterSearch, Failure, SearchRow } from "../../schemas/logs.js";
import type { Pairing } from "./choice.js";

/** What one agent brings back. */
export interface Haul {
  searches: SearchRow[];
  passages: Excerpt[];
  judgements: (Judgement & { claimId: string })[];
  /** Quotes that were judged, and whose judgement quotes something else: more of the text, or a table's other rows. */
  requoted: Pairing[];
  readings: (Reading & { question: string })[];
  failures: Failure[];
  calls: ModelCall[];
}

/** What a run knows at a checkpoint. A phase returns a new one and never changes the one it was given. */
export interface Findings extends Haul {
  topic: Topic;
  /** From phase 2 on, each has the claim that it became, or why it was left out. */
  rawClaims: (RawClaim & { fate?: Normalised["fates"][number] })[];
  claims: Claim[];
  gaps: (PlannedGap & { queries: string[] })[];
  rounds: RoundState[];
  stopReason: StopReason;
  /** The searches against each claim, by its id, where they were worded during phase 3. */
  attackQueries?: Record<string, string[]>;
  /** What sceptics found during phase 3. It counts from phase 3.5 on, so that the log can show what it changed. */
  earlyAttacks?: Haul[];
  /** The report's topics, where they were proposed during phase 3. */
  topics?: ProposedSection[];
  counterSearches: CounterSearch[];
  checkpoints: PhaseRecord[];
  /** Of a table run. */
  rows: Row[];
  cells: CellWork[];
}

/** What an agent is shown of the findings. */
export type Known = Pick<Findings, "topic" | "judgements" | "requoted" | "readings">;

export const NO_FINDINGS: Findings = {
  topic: { goal: "", question: "", subject: "", headlines: [], kind: "open", parts: [] },
  searches: [],
  passages: [],
  judgements: [],
  requoted: [],
  readings: [],
  failures: [],
  calls: [],
  rawClaims: [],
  claims: [],
  gaps: [],
  rounds: [],
  stopReason: "exhausted",
  counterSearches: [],
  checkpoints: [],
  rows: [],
  cells: [],
};

/** Adds hauls in the order given, which is the order of their tasks and never that of their arrival. */
export function gather(findings: Findings, hauls: readonly Partial<Haul>[]): Findings {
  const all = [findings, ...hauls];
  return {
    ...findings,
    searches: all.flatMap((haul) => haul.searches ?? []),
    passages: uniqueBy(
      all.flatMap((haul) => haul.passages ?? []),
      excerptKey,
    ),
    judgements: uniqueBy(
      all.flatMap((haul) => haul.judgements ?? []),
      ({ claimId, quote }) => `${claimId} ${excerptKey(quote)}`,
    ),
    requoted: all.flatMap((haul) => haul.requoted ?? []),
    readings: uniqueBy(
      all.flatMap((haul) => haul.readings ?? []),
      ({ question, window }) => `${question} ${excerptKey(window)}`,
    ),
    failures: all.flatMap((haul) => haul.failures ?? []),
    calls: all.flatMap((haul) => haul.calls ?? []),
  };
}
