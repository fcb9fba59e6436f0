import type { ApiRun, RunEvent } from "../../../../schemas/api/runs.js";
import type { Phase } from "../../../../schemas/common/vocabulary.js";
import type { Stage } from "../parts/timeline.js";
import { isActive } from "./run-facts.js";
import { say } from "./say.js";

/** Each workflow's phases in order, with the phrase that names each. */
const STEPS = {
  research: [
    ["1", "search"],
    ["2", "claims"],
    ["3", "evidence"],
    ["3.5", "against"],
    ["4", "write"],
  ],
  verify: [
    ["2", "given"],
    ["3", "evidence"],
    ["3.5", "against"],
    ["4", "write"],
  ],
  table: [
    ["1", "rows"],
    ["3", "cells"],
    ["3.5", "against"],
    ["4", "write"],
  ],
  ask: [],
} as const;

export interface RunProgress {
  phase?: Phase | undefined;
  count?: { done: number; total: number } | undefined;
  /** The provisional answer. */
  answer?: string;
  notices: string[];
}

export const NO_PROGRESS: RunProgress = { notices: [] };

export function advance(progress: RunProgress, event: RunEvent): RunProgress {
  switch (event.type) {
    case "notice":
      return { ...progress, notices: [...new Set([...progress.notices, event.message])] };
    case "started":
      return { ...progress, phase: undefined, count: undefined };
    case "phaseStarted":
      return { ...progress, phase: event.phase, count: undefined };
    case "progress":
      return { ...progress, count: { done: event.done, total: event.total } };
    case "provisional":
      return { ...progress, answer: event.answer };
    default:
      return progress;
  }
}

export function stagesOf({ phase, count }: RunProgress, run: ApiRun): Stage[] {
  const steps = [[undefined, "read"] as const, ...STEPS[run.workflow]];
  const now = run.status === "queued" ? -1 : steps.findIndex(([own]) => own === (phase ?? run.phase ?? undefined));
  return steps.map(([, step], at) => ({
    name: say(`step.${step}`),
    state: at < now ? "done" : at > now ? "waiting" : isActive(run) ? "running" : "stopped",
    progress: count,
  }));
}
