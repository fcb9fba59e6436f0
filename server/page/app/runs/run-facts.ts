import type { ApiRun } from "../../../../schemas/api/runs.js";
import { path } from "../api/client.js";

export const isActive = ({ status }: ApiRun) => status === "queued" || status === "running";

export const KINDS: Record<ApiRun["workflow"], string> = {
  research: "Research",
  verify: "Verification",
  table: "Table",
  ask: "Question",
};

export const titleOf = (run: ApiRun) => run.goal || run.focus || run.runId;

export const exportPath = ({ runId }: ApiRun, format: string) => path`runs/${runId}/export?format=${format}`;
export const artifactPath = ({ runId }: ApiRun, name: string) => path`runs/${runId}/artifacts/${name}`;
