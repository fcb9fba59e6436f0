export { ResearchError } from "./lib/platform/errors.js";
export { type AuditResult, auditRun } from "./lib/results/audit/audit-run.js";
export { exportRun, type RunExport } from "./lib/results/exports/export-run.js";
export { ArtifactWriter } from "./lib/runs/artifact-writer.js";
<<<<<<< HEAD
export type { ExportFormat } from "./schemas/common/export-formats.js";
=======
export type { AskResult } from "./schemas/ask.js";
>>>>>>> f6bd097 (Ask a finished run, and follow it up with a new one)
export type { Conclusion } from "./schemas/conclusion.js";
export type { ResearchEvent } from "./schemas/events.js";
export type { SettingsInput } from "./schemas/settings.js";
export type { Cell, Table } from "./schemas/table.js";
export { type AskRunOptions, askRun } from "./workflows/ask/ask-run.js";
export { type OrchestratorOptions, ResearchOrchestrator } from "./workflows/research/orchestrator.js";
export { type ReplayResult, replayRun } from "./workflows/research/replay-run.js";
export type { ResearchRequest } from "./workflows/research/request.js";
export type { ResearchResult } from "./workflows/research/result.js";
export type { TableResult } from "./workflows/research/run-table.js";
export type { TableRequest } from "./workflows/research/table-request.js";
export type { VerifyRequest } from "./workflows/research/verify-request.js";
