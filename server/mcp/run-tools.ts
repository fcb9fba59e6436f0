import Type from "typebox";
import { contentId } from "../../lib/jobs/job-id.js";
import { type ErrorCode, ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { utcToday } from "../../lib/platform/time.js";
import { Turns } from "../../lib/platform/turns.js";
import type { RunBody } from "../../schemas/api/runs.js";
import { Closed, Text } from "../../schemas/common/fields.js";
import { DEPTHS, LENGTHS, RISKS } from "../../schemas/common/vocabulary.js";
import type { Job } from "../../schemas/jobs.js";
import { runJob } from "../../workflows/run-job.js";
import { described, Sources } from "./fields.js";
import { fileStates } from "./file-states.js";
import { libraryContents } from "./library-contents.js";
import { RunSummary, runText, summariseRun } from "./run-summary.js";
import { defineTool } from "./tool.js";
import { toolJob } from "./tool-job.js";

const { Optional } = Type;
const MAX_CLAIMS = { research: 12, verify: 25 };
export const RESUMING = "If the call times out or is cancelled, repeat it with the same arguments: it resumes.";
const STATUSES =
  "VERIFIED (two independent good sources, none against), CONDITIONED (likely, with a caveat), CONTESTED (good sources on both sides), REFUTED, or UNSUPPORTED (too little evidence, which is not the same as false)";
/** A run only ever adds a folder of its own. */
export const annotations = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true };

export const RUN_FIELDS = {
  sources: Sources,
  depth: Optional(Type.Enum(DEPTHS, { type: "string", description: "How many rounds of searches. quick is fastest." })),
  risk: Optional(
    Type.Enum(RISKS, { type: "string", description: "How much rests on the answer. It is recorded with the run." }),
  ),
  lang: Optional(described("The report's language: en, ja or zh. By default, that of the question.")),
  since: Optional(described("Leave out older documents: YYYY-MM-DD, or a period such as 30d.")),
  until: Optional(described("Leave out later documents: YYYY-MM-DD.")),
  task_id: Optional(
    described(
      "Usually left out: the same arguments on the same day are then the same run, until a library changes. Give an earlier id to resume or fetch that run, or a new one to start afresh.",
    ),
  ),
};

/** A call that is repeated waits for the one before it to finish or to stop, and then finds its work in the folder. */
function inTurn(job: Job, { emit, ...runtime }: Runtime) {
  const turns = runtime.shared?.keep(["task turns"], () => new Turns()) ?? new Turns();
  return turns.take(job.task_id, () => runJob(job, { ...runtime, onEvent: emit }));
}

type Call = RunBody & { task_id?: string };

/** Starts, resumes or finds the run that a call asks for. */
export async function finishRun(
  workflow: NonNullable<RunBody["workflow"]>,
  { task_id: taskId, ...body }: Call,
  runtime: Runtime,
) {
  const asked = await toolJob({ ...body, workflow, ...(taskId !== undefined && { taskId }) }, runtime);
  // With the day in it, tomorrow's call is not answered with today's sources.
  const today = utcToday();
  // Nor is a call after an upload or an edit answered from the documents as they were.
  const held =
    taskId === undefined ? [...(await libraryContents(asked, runtime)), ...(await fileStates(asked, runtime))] : [];
  const id = contentId({ ...asked, input: { ...asked.input, ...(held.length > 0 && { held }) } });
  const job = taskId === undefined ? { ...asked, task_id: `${today}-${id}` } : asked;
  const { state, folder, reused, error } = await inTurn(job, runtime);
  if (error || !folder) {
    const resuming = state === "paused" ? ` Then repeat the call with task_id ${job.task_id}: it resumes.` : "";
    throw new ResearchError(error?.code as ErrorCode, error?.message ?? "", { hint: `${error?.hint}${resuming}` });
  }
  return { folder, reused };
}

async function run(workflow: keyof typeof MAX_CLAIMS, call: Call, runtime: Runtime) {
  const { folder, reused } = await finishRun(workflow, call, runtime);
  const result = await summariseRun(folder, reused, MAX_CLAIMS[workflow]);
  return { result, text: runText(result) };
}

export const researchTool = defineTool({
  name: "research",
  title: "Research a question",
  description: `Investigate an open question across many sources: gathers claims, searches for evidence against them, and writes a report that can be audited. Returns the answer and the main claims, each with its best quotes and a status: ${STATUSES}. Takes from ten seconds to several minutes. To check statements that you already have, use verify; to look up a fact in the user's documents, use ask. ${RESUMING}`,
  annotations,
  input: Closed({
    goal: described("The topic or question, in one sentence. A yes-or-no question gets the most direct answer."),
    focus: Optional(described("What the user wants to decide or learn about it.")),
    ...RUN_FIELDS,
    length: Optional(Type.Enum(LENGTHS, { type: "string", description: "Of the report, if a chat model writes it." })),
  }),
  output: RunSummary,
  call: (input, runtime) => run("research", input, runtime),
});

export const verifyTool = defineTool({
  name: "verify",
  title: "Verify claims",
  description: `Fact-check statements that you already have, such as those of a draft. Searches for evidence for and against each, and returns its result (correct, wrong, disputed or not_found), a correction where it is wrong, its best quotes, and a status that says how well that is backed: ${STATUSES}. Takes from seconds to minutes, so send all claims in one call. For an open question, use research. ${RESUMING}`,
  annotations,
  input: Closed({
    claims: Type.Array(Text, {
      minItems: 1,
      maxItems: MAX_CLAIMS.verify,
      description: "Each is one factual statement that stands alone: names, not pronouns.",
    }),
    ...RUN_FIELDS,
  }),
  output: RunSummary,
  call: (input, runtime) => run("verify", input, runtime),
});
