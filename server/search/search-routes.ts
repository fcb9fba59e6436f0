import { ResearchError } from "../../lib/platform/errors.js";
import type { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { EvaluateBody, EvaluateReply, SearchBody, SearchReply } from "../../schemas/api/search.js";
import { ServerInfo } from "../../schemas/api/server.js";
import type { SearchMode } from "../../schemas/common/vocabulary.js";
import type { ResearchEvent } from "../../schemas/events.js";
import type { LibraryReads } from "../documents/library-reads.js";
import { withoutFolders } from "../http/errors.js";
import { type Route, route } from "../http/route.js";
import type { LibrarySearches } from "./library-searches.js";
import { serverInfo } from "./server-info.js";

const SEARCHES: [name: string, path: string, mode: SearchMode, summary: string][] = [
  ["search", "search", "hybrid", "Search by keywords and by meaning together."],
  ["searchSemantic", "search/semantic", "semantic", "Search by meaning alone."],
  ["searchKeyword", "search/keyword", "keyword", "Search by keywords alone."],
  ["semantic", "semantic", "semantic", "The same as search/semantic."],
  ["keyword", "keyword", "keyword", "The same as search/keyword."],
];

function reworded(cause: unknown): never {
  const { code, message, hint } = ResearchError.from(cause);
  throw hint.includes("--mode") ? new ResearchError(code, message, { hint: "Use a keyword or hybrid search." }) : cause;
}

export function searchRoutes(reader: Subprocess<LibraryReads & LibrarySearches>, runtime: Runtime): Route[] {
  function noting(signal: AbortSignal) {
    const notices: string[] = [];
    const onEvent = (event: ResearchEvent) => {
      if (event.type !== "notice") return;
      notices.push(withoutFolders(event.message, runtime.settings));
    };
    return { notices, signal, onEvent };
  }

  const searches = SEARCHES.map(([name, path, mode, summary]) =>
    route(
      { name, summary, method: "post", path: `agents/{agentId}/${path}`, body: SearchBody, reply: SearchReply },
      async ({ param, body, signal }) => {
        const startedMs = performance.now();
        const { notices, ...options } = noting(signal);
        const asked = { ...body, agentId: param("agentId"), mode };
        const results = await reader.call("search", asked, options).catch(reworded);
        return { results, totalResults: results.length, queryTime: Math.round(performance.now() - startedMs), notices };
      },
    ),
  );
  const evaluate = route(
    {
      name: "evaluateSearch",
      summary: "Measure how well a search finds the documents that each question expects.",
      method: "post",
      path: "agents/{agentId}/search/evaluate",
      body: EvaluateBody,
      reply: EvaluateReply,
    },
    async ({ param, body, signal }) => {
      const { notices, ...options } = noting(signal);
      const asked = { ...body, agentId: param("agentId"), mode: body.mode ?? "hybrid" };
      return { ...(await reader.call("evaluate", asked, options).catch(reworded)), notices };
    },
  );
  const info = route(
    {
      name: "getInfo",
      summary: "Get the server's engine, libraries and limits.",
      method: "get",
      path: "info",
      reply: ServerInfo,
    },
    async () => serverInfo(runtime, await reader.call("names", undefined), await reader.call("offered", undefined)),
  );
  return [...searches, evaluate, info];
}
