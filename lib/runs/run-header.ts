import type { CorpusRecord, EngineRecord, Follows } from "../../schemas/audit-pack.js";
import type { ResearchPlan } from "../../schemas/plan.js";
import type { PreviousRun } from "./previous-run.js";

export interface GivenClaim {
  statement: string;
  /** As the input gave them. */
  ids: string[];
}

export type LeftOutReason =
  | "heading"
  | "code"
  | "table"
  | "reference"
  | "question"
  | "fragment"
  | "too_long"
  | "opinion"
  | "dependent"
  | "instruction"
  | "own_report";

export interface CheckedDocument {
  name: string;
  title: string | null;
  url: string | null;
  sha256: string;
  text: string;
  /** The web addresses that it cites. */
  links: string[];
  left_out: { text: string; reason: LeftOutReason }[];
  /** What of the file was not read at all. */
  notices?: string[];
}

/** What a verify run was asked, as the journal's first line holds it. */
export interface Given {
  claims: GivenClaim[];
  document?: CheckedDocument;
}

/** What a table run was asked, as the journal's first line holds it. */
export interface AskedTable {
  questions: string[];
  each: "document" | string[];
  match: string | null;
}

export type FollowedRun = Follows & { folder_name: string };

/** The journal's first line: what was asked, and of what. */
export interface RunHeader {
  format_version: number;
  program_version: string;
  /** Of the process that began the run. Format 1 has neither this nor `rules`. */
  program_build?: string;
  rules?: { version: number };
  task_id: string;
  goal: string;
  focus: string | null;
  settings: Record<string, unknown>;
  /** Makes it a run of `verify`. */
  verify?: Given;
  /** Makes it a run of `table`. */
  table?: AskedTable;
  /** Makes it a run of a series: null for the first. */
  previous?: PreviousRun | null;
  /** Makes it a follow-up, whose `goal` has been given the subject that it left out. */
  follows?: FollowedRun;
  /** Stands in for the planner. */
  plan?: ResearchPlan;
  engine: EngineRecord;
  corpora: CorpusRecord[];
}
