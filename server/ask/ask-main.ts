import { rethrowForCaller } from "../../lib/jobs/served/run-errors.js";
import { runLocator } from "../../lib/jobs/shelves/locate-run.js";
import { answerCalls } from "../../lib/platform/processes/answer-calls.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { Shared } from "../../lib/platform/runtime/shared.js";
import { machineSettings, withLayer } from "../../lib/platform/settings/resolve-settings.js";
import { libraryIn } from "../../lib/retrieval/sources/read-sources.js";
import type { AskBody } from "../../schemas/api/ask.js";
import type { Ground } from "../../schemas/ask.js";
import type { Job } from "../../schemas/jobs.js";
import { takeTurn } from "../../workflows/ask/ask.js";
import { LibraryPorts } from "../../workflows/ask/library-ports.js";
import { openPorts } from "../../workflows/ask/open-ports.js";
import type { ResearchRequest } from "../../workflows/research/request.js";
import { distrusting } from "../callers/caller-sources.js";

/** A library that is asked alone stays open between questions. */
const loneLibrary = ({ sources: [first = "", ...others] }: { sources: string[] }) =>
  others.length === 0 ? libraryIn(first) : undefined;

function askMethods(own: Runtime) {
  const shared = own.shared ?? new Shared();
  const libraries = new LibraryPorts(own, shared);
  const { shelfToFollow } = runLocator(own);
  const inRun = async <Result>(id: string, work: (folder: string) => Promise<Result>) =>
    (await shelfToFollow(id)).inFolder(id, work).catch(rethrowForCaller);
  function openSources(sources: string[], runtime: Runtime) {
    const chosen = distrusting({ settings: { sources } }, runtime.settings).settings;
    return openPorts({ ...runtime, shared, settings: withLayer(runtime.settings, "the request", chosen) });
  }
  return {
    async check(ground: Ground) {
      if ("run" in ground) return void (await shelfToFollow(ground.run));
      const library = loneLibrary(ground);
      if (library) await libraries.check(library);
    },
    async ask({ question, threadId, system, temperature, ground }: AskBody & { ground: Ground }, given: Runtime) {
      const chosen = { ...(system?.trim() && { system }), ...(temperature !== undefined && { temperature }) };
      const runtime = { ...given, settings: { ...given.settings, ask: { ...given.settings.ask, ...chosen } } };
      const library = "sources" in ground && loneLibrary(ground);
      if (library) return takeTurn({ question, threadId }, await libraries.open(library, runtime), runtime);
      const ports = await ("run" in ground
        ? inRun(ground.run, (folder) => openPorts({ ...runtime, shared }, folder))
        : openSources(ground.sources, runtime).catch(rethrowForCaller));
      return takeTurn({ question, threadId }, ports, runtime).finally(ports.close);
    },
    async plan({ input, settings }: Job, given: Runtime) {
      const { planResearch } = await import("../../workflows/research/plan-research.js");
      const runtime = { ...given, settings: withLayer(machineSettings(given.settings), "the request", settings) };
      const plan = async (follow: string | undefined) =>
        (await planResearch({ ...input, follow } as ResearchRequest, runtime, { folders: false })).result;
      return typeof input.follow === "string" ? inRun(input.follow, plan) : plan(undefined).catch(rethrowForCaller);
    },
  };
}
export type AskMethods = ReturnType<typeof askMethods>;

answerCalls(askMethods);
