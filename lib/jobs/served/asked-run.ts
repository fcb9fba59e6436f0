import type { ApiRun } from "../../../schemas/api/runs.js";
import type { Job } from "../../../schemas/jobs.js";
import { isRecord, textOrNull } from "../../platform/json.js";
import { contentId } from "../job-id.js";
import { runError } from "./run-errors.js";

export const UNKNOWN = {
  name: null,
  goal: null,
  focus: null,
  phase: null,
  outcome: null,
  answer: null,
  conclusion: null,
  counts: null,
  error: null,
};

const titleOf = (document: unknown) => (isRecord(document) ? (document.title ?? document.name) : undefined);

/** What a job of a served workflow alone says of its run. */
export const askedIn = ({ task_id, workflow, input }: Job) => ({
  ...UNKNOWN,
  runId: task_id,
  workflow: workflow as ApiRun["workflow"],
  goal: textOrNull(
    input.goal ?? input.question ?? titleOf(input.document) ?? [input.claims ?? input.questions].flat()[0],
  ),
  focus: textOrNull(input.focus),
});

export function assertSameJob(earlier: Job, job: Job): void {
  if (contentId(earlier) !== contentId(job))
    throw runError("run-differs", `The run ${job.task_id} asks something else.`);
}
