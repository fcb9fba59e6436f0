import { checkThreadId, newThreadId, Thread } from "../../lib/engines/ask/threads.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { homeFolder } from "../../lib/platform/settings/resolve-settings.js";
import { tooMany } from "../../lib/platform/settings/too-many.js";
import { AskBody, AskEvent, SourcesAskBody } from "../../schemas/api/ask.js";
import { PlanBody } from "../../schemas/api/runs.js";
import type { Ground } from "../../schemas/ask.js";
import type { ResearchEvent } from "../../schemas/events.js";
import { PlanResult } from "../../schemas/plan.js";
import { checkQuestion } from "../../workflows/ask/request.js";
import { callerJob } from "../callers/caller-job.js";
import { eventStream } from "../http/event-stream.js";
import { type HttpContext, route, type ServerPart } from "../http/route.js";
import { askEventOf, doneEvent } from "./ask-events.js";
import type { AskMethods } from "./ask-main.js";
import { chosenGround, libraryGround } from "./grounds.js";
import { OpenQuestions } from "./open-questions.js";
import { threadRoutes } from "./thread-routes.js";

function valid(check: () => string, hint: string): string {
  try {
    return check();
  } catch (cause) {
    throw new ResearchError("input-invalid", ResearchError.from(cause).message, { hint });
  }
}

function checked({ question, threadId = newThreadId(), system, temperature }: AskBody) {
  const asked = valid(() => checkQuestion(question), "Ask it in a sentence or two.");
  const id = valid(() => checkThreadId(threadId), "Leave it out to start a new thread.");
  return { question: asked, threadId: id, system, temperature };
}

export async function openAskRoutes(runtime: Runtime): Promise<ServerPart> {
  const { settings } = runtime;
  const asker = new Subprocess<AskMethods>("server/ask/ask-main.js", runtime);
  const questions = new OpenQuestions();
  let underWay = 0;
  function takeTurn(): void {
    if (underWay >= settings.server.max_questions) throw tooMany("questions", "max_questions");
    underWay++;
  }

  async function answer(groundOf: (thread: Thread) => Promise<Ground>, given: AskBody, context: HttpContext) {
    const body = checked(given);
    const thread = new Thread(homeFolder(settings), body.threadId);
    const ground = await groundOf(thread);
    takeTurn();
    await asker.call("check", ground).catch((error) => {
      underWay--;
      throw error;
    });
    // A home that cannot be written to is reported when the turn is saved.
    await thread.noteAsking({ asked_at: new Date().toISOString(), question: body.question, ground }).catch(() => {});
    return eventStream<AskEvent>(context, settings, async (send, left) => {
      const onEvent = (event: ResearchEvent) => {
        const told = askEventOf(event, settings);
        if (told) send(told);
      };
      const answering = questions.during(thread.id, ground, (stopped) =>
        asker.call("ask", { ...body, ground }, { signal: AbortSignal.any([left, stopped]), onEvent }),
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
      ({ param, body, context }) => answer(() => libraryGround(param("agentId"), runtime), body, context),
    ),
    route(
      {
        name: "askSources",
        summary: "Answer a question from any sources, or go on with a thread",
        path: "ask",
        ...asking,
        body: SourcesAskBody,
      },
      ({ body, context }) => answer((thread) => chosenGround(body.sources, thread, runtime), body, context),
    ),
    route(
      {
        name: "askRun",
        summary: "Answer a question from the sources that a finished run stores",
        path: "runs/{id}/ask",
        ...asking,
      },
      ({ param, body, context }) => answer(async () => ({ run: param("id") }), body, context),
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
  return {
    routes: [...routes, ...threadRoutes(questions, runtime)],
    reads: async (source) => questions.read(source),
    close: () => asker.close(),
  };
}
