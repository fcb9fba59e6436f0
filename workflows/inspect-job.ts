import { journalCost } from "../lib/jobs/journal-cost.js";
import type { JobWork } from "./job-work.js";
import { inspect } from "./network/inspect.js";

export const inspectJob: JobWork = async ({ task_id, input }, { folder }, runtime) => {
  const { settings } = runtime;
  const net = { ...settings.net };
  for (const key of ["inventory", "suzieq"] as const) if (input[key]) net[key] = String(input[key]);
  const request = { profile: String(input.profile), taskId: task_id };
  const result = await inspect(request, { ...runtime, settings: { ...settings, net } });
  return {
    negative: result.status === "violation",
    reused: result.reused,
    answer: result.answer,
    result: { ...result },
    changes: null,
    verdicts_sha256: result.violations_sha256,
    cost: await journalCost(folder, settings.prices),
  };
};
