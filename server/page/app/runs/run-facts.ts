import type { ApiRun } from "../../../../schemas/api/runs.js";
import { path } from "../api/client.js";
import { say } from "./say.js";

export const isActive = ({ status }: ApiRun) => status === "queued" || status === "running";

/** An answer that was asked for as a run has none. */
export const hasReport = ({ status, workflow }: ApiRun) => status === "finished" && workflow !== "ask";

export const titleOf = (run: ApiRun) => run.name || run.goal || run.focus || say(`kind.${run.workflow}`);

export const artifactPath = (runId: string, name: string) => path`runs/${runId}/artifacts/${name}`;
