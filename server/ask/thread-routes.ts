import { cleanLine } from "../../lib/documents/reading/clean-text.js";
import { checkThreadId, Thread } from "../../lib/engines/ask/threads.js";
import { ResearchError } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { homeFolder } from "../../lib/platform/settings/resolve-settings.js";
import type { ApiTurn } from "../../schemas/api/ask.js";
import {
  type ApiThread,
  DeletedThread,
  RenameThreadBody,
  ThreadDetail,
  ThreadList,
  ThreadQuery,
} from "../../schemas/api/threads.js";
import { paged } from "../http/paging.js";
import { type Route, route } from "../http/route.js";
import { apiTurn } from "./ask-events.js";
import { offeredName } from "./grounds.js";
import type { OpenQuestions } from "./open-questions.js";

function lineOf({ lead, body }: ApiTurn): string {
  const words = (lead.length > 0 ? lead : body).map((piece) => (typeof piece === "string" ? piece : "\0"));
  const [opening = ""] = words.join("").split("\n\n");
  return cleanLine(opening.replace(/ *\0/g, ""));
}

export function threadRoutes(questions: OpenQuestions, { settings }: Runtime): Route[] {
  const home = homeFolder(settings);

  async function read(thread: Thread): Promise<ThreadDetail | undefined> {
    const isRunning = questions.areIn(thread.id);
    const [asking, name] = await Promise.all([thread.asking(), thread.name()]);
    const turns = (await thread.lastTurns(Number.POSITIVE_INFINITY, () => {})).map(apiTurn);
    const [first, lastAt = ""] = [turns[0], turns.at(-1)?.askedAt];
    const open = asking && asking.asked_at > lastAt ? asking : undefined;
    const question = first?.question ?? open?.question;
    if (question === undefined) return undefined;
    const ground = asking?.ground ?? { sources: [] };
    const ending = first?.answered ? "answered" : "unanswered";
    return {
      threadId: thread.id,
      name,
      question,
      answer: first ? lineOf(first) : null,
      status: open ? (isRunning ? "running" : "stopped") : ending,
      askedAt: open?.asked_at ?? lastAt,
      runId: "run" in ground ? ground.run : null,
      sources: "run" in ground ? [] : ground.sources.map((source) => offeredName(source, settings)),
      turns,
      openQuestion: open?.question ?? null,
    };
  }

  async function find(id: string) {
    const thread = new Thread(home, checkThreadId(id));
    const detail = await read(thread);
    if (detail) return { thread, detail };
    throw new ResearchError("not-found", "There is no such thread.", { hint: "It may have been deleted." });
  }

  async function list(): Promise<ApiThread[]> {
    const threads: ApiThread[] = [];
    for (const thread of await Thread.all(home)) {
      // One that a newer version wrote must not hide the others.
      const detail = await read(thread).catch(() => undefined);
      if (!detail) continue;
      const { turns: _turns, openQuestion: _openQuestion, ...listed } = detail;
      threads.push(listed);
    }
    return threads.sort((a, b) => b.askedAt.localeCompare(a.askedAt));
  }

  const path = "threads/{id}";
  return [
    route(
      {
        name: "listThreads",
        summary: "List the threads, the one that was last asked first",
        method: "get",
        path: "threads",
        query: ThreadQuery,
        reply: ThreadList,
      },
      async ({ query }) => {
        const passing = (await list()).filter(({ runId }) => runId === (query.runId ?? runId));
        const [threads, paging] = paged(passing, query);
        return { threads, ...paging };
      },
    ),
    route(
      { name: "getThread", summary: "Get a thread with all its answers", method: "get", path, reply: ThreadDetail },
      async ({ param }) => (await find(param("id"))).detail,
    ),
    route(
      {
        name: "renameThread",
        summary: "Give a thread a name to be shown by",
        method: "patch",
        path,
        body: RenameThreadBody,
        reply: ThreadDetail,
      },
      async ({ param, body }) => {
        const { thread, detail } = await find(param("id"));
        const name = cleanLine(body.name ?? "") || null;
        await thread.rename(name);
        return { ...detail, name };
      },
    ),
    route(
      {
        name: "deleteThread",
        summary: "Delete a thread for good, after stopping its open question",
        method: "delete",
        path,
        reply: DeletedThread,
      },
      async ({ param }) => {
        const { thread } = await find(param("id"));
        await questions.stop(thread.id);
        await thread.remove();
        return { threadId: thread.id, deleted: true as const };
      },
    ),
  ];
}
