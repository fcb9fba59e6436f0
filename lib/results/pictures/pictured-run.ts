import type { RunRecord } from "../reports/run-record.js";

/** What pictures are drawn from. A finished folder of any release has it all. */
export type PicturedRun = Pick<RunRecord, "claims" | "evidence" | "sources" | "gaps" | "conclusion">;
