import { resolve } from "node:path";
import { isYesTo } from "../../lib/engines/llm/headline-wording.js";
import { checkPlan } from "../../lib/engines/plan/check-plan.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { shapingSettings } from "../../lib/platform/settings/resolve-settings.js";
import { openFollowed } from "../../lib/results/follow-up/open-followed.js";
import { withDefaultSources } from "../../lib/retrieval/sources/default-sources.js";
import type { Job } from "../../schemas/jobs.js";
import type { ResearchPlan } from "../../schemas/plan.js";
import { type CheckedRequest, checkRequest, earlierFolder, type ResearchRequest } from "./request.js";

/** The verdict on a claim is given as the answer to its question, so the two must say the same. */
export function planIn({ plan: given }: { plan?: unknown }): { plan?: ResearchPlan } {
  if (given === undefined) return {};
  const plan = checkPlan(given);
  const astray = plan.sub_questions.find(({ question, claim }) => claim && !isYesTo(question, claim));
  if (!astray || astray.claim === astray.question) return { plan };
  throw new ResearchError("input-invalid", `The claim "${astray.claim}" is not a yes to "${astray.question}"`, {
    hint: "Remove the claim, and the question itself is tested. Any other claim to test is a hypothesis.",
  });
}

/** Checks a request for research, and settles its sources. `folders` lets a follow-up read the earlier run's again. */
export async function openRequest(
  request: ResearchRequest,
  given: Runtime,
  { folders }: { folders: boolean },
): Promise<{ checked: CheckedRequest; runtime: Runtime }> {
  const planned = planIn(request);
  if (request.follow === undefined) {
    const runtime = await withDefaultSources(given);
    const checked = checkRequest(request, runtime.settings);
    return { runtime, checked: { ...checked, asked: { ...checked.asked, ...planned } } };
  }
  const { asked, ...checked } = checkRequest(request, given.settings, { hasOtherSources: true });
  const folder = earlierFolder(request.follow ?? "", checked.folder) ?? "";
  const begunIn = request.fresh ? undefined : checked.folder;
  const { follows, goal, kept, sources } = await openFollowed({ folder, goal: asked.goal, begunIn, folders }, given);
  if (goal !== asked.goal)
    given.emit({ type: "notice", message: `After ${follows.task_id}, the goal is read as: ${goal}` });
  const settings = { ...given.settings, sources };
  return {
    runtime: { ...given, settings },
    checked: { ...checked, kept, asked: { ...asked, ...planned, goal, follows, settings: shapingSettings(settings) } },
  };
}

/** A job names the run that it follows by a task id in `out`, or by a whole path. */
export function openJobRequest(input: Job["input"], runtime: Runtime) {
  const follow = typeof input.follow === "string" ? resolve(runtime.settings.out, input.follow) : undefined;
  return openRequest({ ...input, follow } as ResearchRequest, runtime, { folders: false });
}
