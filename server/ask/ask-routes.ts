import { checkThreadId } from "../../lib/engines/ask/threads.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { tooMany } from "../../lib/platform/settings/too-many.js";
import { libraryExists } from "../../lib/retrieval/library/library.js";
import { AskBody, AskEvent } from "../../schemas/api/ask.js";
import { PlanBody } from "../../schemas/api/runs.js";
import { PlanResult } from "../../schemas/plan.js";
import { checkQuestion } from "../../workflows/ask/request.js";
import { callerJob } from "../callers/caller-job.js";
import { eventStream } from "../http/event-stream.js";
import { type HttpContext, route, type ServerPart } from "../http/route.js";
import { askEventOf, doneEvent } from "./ask-events.js";
import type { AskMethods, Ground } from "./ask-main.js";

function assertValid(check: () => unknown, hint: string): void {
  try {
    check();
  } catch (cause) {
    throw new ResearchError("input-invalid", ResearchError.from(cause).message, { hint });
  }
}

async function assertAskable(ground: Ground, { question, threadId }: AskBody, runtime: Runtime): Promise<void> {
  assertValid(() => checkQuestion(question), "Ask it in a sentence or two.");
  assertValid(() => threadId === undefined || checkThreadId(threadId), "Leave it out to start a new thread.");
  if ("run" in ground || (await libraryExists(ground.library, runtime))) return;
  throw new ResearchError("library-missing", `There is no library named "${ground.library}".`, {
    hint: "Upload a document to start it.",
  });
}

export async function openAskRoutes(runtime: Runtime): Promise<ServerPart> {
  const { settings } = runtime;
  const asker = new Subprocess<AskMethods>("server/ask/ask-main.js", runtime);
  let underWay = 0;
  function takeTurn(): void {
    if (underWay >= settings.server.max_questions) throw tooMany("questions", "max_questions");
    underWay++;
  }

  async function answer(ground: Ground, body: AskBody, context: HttpContext): Promise<Response> {
    await assertAskable(ground, body, runtime);
    takeTurn();
    await asker.call("check", ground).catch((error) => {
      underWay--;
      throw error;
    });
    return eventStream<AskEvent>(context, settings, async (send, signal) => {
      const answering = asker.call(
        "ask",
        { ...body, ...ground },
        {
          signal,
          onEvent(event) {
            const told = askEventOf(event, settings);
            if (told) send(told);
          },
        },
      );
      send(doneEvent(await answering.finally(() => underWay--)));
    });
  }

  const asking = { method: "post", body: AskBody, stream: "events", reply: AskEvent } as const;
  const routes = [
    route(
      {
        name: "ask",
        summary: "Answer a question from a library. Closing the connection stops the work",
        path: "agents/{agentId}/ask",
        ...asking,
      },
      ({ param, body, context }) => answer({ library: param("agentId") }, body, context),
    ),
    route(
      {
        name: "askRun",
        summary: "Answer a question from the sources that a finished run stores",
        path: "runs/{id}/ask",
        ...asking,
      },
      ({ param, body, context }) => answer({ run: param("id") }, body, context),
    ),
    route(
      {
        name: "planRun",
        summary: "Give the plan and estimated cost of a run of research, without starting it",
        method: "post",
        path: "plans",
        body: PlanBody,
        reply: PlanResult,
      },
      async ({ body, signal }) => {
        const job = await callerJob(body as PlanBody, runtime);
        takeTurn();
        return asker.call("plan", job, { signal }).finally(() => underWay--);
      },
    ),
  ];
  return { routes, close: () => asker.close() };
}
