import type { ApiRun, RunBody } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { ApiError, call, path } from "../api/client.js";
import { go } from "../parts/address.js";
import { isWebAddress } from "../parts/format.js";
import { handedRequest } from "../state/handed-request.js";
import { draft, EMPTY, type Form } from "./form.js";
import { planDraftOf, topicOf } from "./plan-draft.js";

const TASK_OF = { research: "research", verify: "check", table: "table", ask: "answer" } as const;

function formOf(request: RunBody, info: ServerInfo): Form {
  const {
    workflow = "research",
    goal,
    focus = "",
    plan,
    claims,
    document,
    question,
    questions,
    each,
    ...rest
  } = request;
  const { sources = [], depth, ...carried } = rest;
  // Only a file's text comes with its links.
  const file = document?.links && document;
  const text = (claims ?? questions)?.join("\n") ?? question ?? (file ? "" : (document?.text ?? goal ?? ""));
  return {
    ...EMPTY,
    task: TASK_OF[workflow],
    text,
    focus,
    depth,
    // A run that named no source had the server's.
    picks: Object.fromEntries(
      sources.length > 0 ? info.sources.map(({ source }) => [source, sources.includes(source)]) : [],
    ),
    pages: sources.filter(isWebAddress).join("\n"),
    isClaimList: !!claims,
    file,
    ...(Array.isArray(each) && { rows: "subjects", subjects: each.join("\n") }),
    plan: plan && planDraftOf(topicOf({ text, focus }), plan),
    carried,
  };
}

export function takeHandedRequest(info: ServerInfo): void {
  const request = handedRequest.value;
  if (!request) return;
  handedRequest.set(undefined);
  draft.set({ ...formOf(request, info), carried: request.follow ? { follow: request.follow } : undefined });
}

/** Fills the first screen with what a run was asked, and goes there. Of some runs only the goal is known. */
export async function editAgain({ runId, workflow, goal }: Pick<ApiRun, "runId" | "workflow" | "goal">): Promise<void> {
  const request = await call<RunBody>(path`runs/${runId}/request`).catch((error): RunBody => {
    if (error instanceof ApiError && error.failure.code === "not-found") return { workflow, ...(goal && { goal }) };
    throw error;
  });
  draft.set(formOf(request, await call<ServerInfo>("info")));
  go();
}
