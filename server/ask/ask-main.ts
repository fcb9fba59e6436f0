import { rethrowForCaller } from "../../lib/jobs/served/run-errors.js";
import { runLocator } from "../../lib/jobs/shelves/locate-run.js";
import { answerCalls } from "../../lib/platform/processes/answer-calls.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { Shared } from "../../lib/platform/runtime/shared.js";
import { machineSettings, withLayer } from "../../lib/platform/settings/resolve-settings.js";
import type { AskBody } from "../../schemas/api/ask.js";
import type { Job } from "../../schemas/jobs.js";
import { ask } from "../../workflows/ask/ask.js";
import { LibraryPorts } from "../../workflows/ask/library-ports.js";
import { openPorts } from "../../workflows/ask/open-ports.js";
import type { ResearchRequest } from "../../workflows/research/request.js";

/** What a question is answered from. */
export type Ground = { library: string } | { run: string };

function askMethods(own: Runtime) {
  const shared = own.shared ?? new Shared();
  const libraries = new LibraryPorts(own, shared);
  const { shelfToFollow } = runLocator(own);
  const inRun = async <Result>(id: string, work: (folder: string) => Promise<Result>) =>
    (await shelfToFollow(id)).inFolder(id, work).catch(rethrowForCaller);
  return {
    check: async (ground: Ground) =>
      void (await ("run" in ground ? shelfToFollow(ground.run) : libraries.check(ground.library))),
    async ask({ question, threadId, system, temperature, ...ground }: AskBody & Ground, given: Runtime) {
      const chosen = { ...(system?.trim() && { system }), ...(temperature !== undefined && { temperature }) };
      const runtime = { ...given, settings: { ...given.settings, ask: { ...given.settings.ask, ...chosen } } };
      if ("library" in ground)
        return ask({ question, threadId }, await libraries.open(ground.library, runtime), runtime);
      const ports = await inRun(ground.run, (folder) => openPorts({ ...runtime, shared }, folder));
      return ask({ question, threadId }, ports, runtime).finally(ports.close);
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
