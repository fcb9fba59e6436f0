import type { Job } from "../../../schemas/jobs.js";
import type { ScheduleState } from "../../../schemas/schedule.js";
import { ResearchError } from "../../platform/errors.js";

interface Work {
  /** Those that wait or run. */
  jobs?: readonly Job[];
  schedules?: readonly { name: string; state: ScheduleState }[];
}

const buildsOn = (id: string, { previous, baseline, input }: Job) => [previous, baseline, input.follow].includes(id);

const needed = (message: string, hint: string) => new ResearchError("run-needed", message, { hint });

/** Refuses the deletion of a run that other work would fail without. */
export function assertUnneeded(id: string, { jobs = [], schedules = [] }: Work): void {
  for (const { name, state } of schedules)
    for (const { open, previous } of Object.values(state.entries)) {
      const hint = "It can be deleted once the schedule has finished a newer run.";
      if (open?.job.task_id === id) throw needed(`The schedule "${name}" is still working on this run.`, hint);
      if (previous?.task_id === id) throw needed(`The schedule "${name}" compares its next run with this one.`, hint);
    }
  const later = jobs.find((job) => buildsOn(id, job));
  if (later) throw needed(`The run ${later.task_id} builds on this one.`, "Wait for that run to end, or cancel it.");
}
