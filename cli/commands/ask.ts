import { askEngineName } from "../../lib/engines/ask/step-roles.js";
import { checkThreadId } from "../../lib/engines/ask/threads.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { type Runtime, withRuntime } from "../../lib/platform/runtime/runtime.js";
import { withLayer } from "../../lib/platform/settings/resolve-settings.js";
import { loadWording } from "../../lib/platform/templates/wording.js";
import { awaitAndTell } from "../../lib/retrieval/library/await-files.js";
import { openPorts } from "../../workflows/ask/open-ports.js";
import { answerLanguage, checkQuestion } from "../../workflows/ask/request.js";
import type { ASK } from "../definitions/ask.js";
import type { FlagsOf } from "../definitions/definition.js";
import { AnswerPrinter } from "../output/answer-printer.js";
import { findRun } from "../setup/find-run.js";
import { unusedKeyHints } from "../setup/key-hints.js";
import { loadSettings } from "../setup/settings.js";
import { chat } from "./ask-chat.js";

async function askSettings({ system, temperature, ...flags }: FlagsOf<typeof ASK>) {
  const { env, settings } = await loadSettings(flags);
  const values = { ask: { system, temperature }, ...(flags.library !== undefined && { sources: [] }) };
  return { env, settings: withLayer(settings, "the command line", values) };
}

/** What someone who left the engine alone may not expect. */
function hints(flags: FlagsOf<typeof ASK>, { settings, env }: Pick<Runtime, "settings" | "env">): string[] {
  if (askEngineName(settings) !== "local") return [];
  const unused = (["system", "temperature", "model"] as const).filter((name) => flags[name] !== undefined);
  return [
    ...unused.map((name) => `--${name} has no effect on the local engine, which only quotes.`),
    ...unusedKeyHints(flags, { settings, env }, "a written answer"),
  ];
}

async function converse(flags: FlagsOf<typeof ASK>, signal: AbortSignal): Promise<number> {
  const question = flags.question?.length ? checkQuestion(flags.question.join(" ")) : undefined;
  if (flags.json && !question)
    throw new ResearchError("usage", "--json needs a question.", { hint: "Give one, or drop --json to chat." });
  const threadId = flags.thread === undefined ? undefined : checkThreadId(flags.thread);
  const printer = new AnswerPrinter(flags);
  const given = { ...(await askSettings(flags)), onEvent: printer.show };
  const { settings } = given;
  const run = flags.run === undefined ? undefined : await findRun(flags.run, flags);

  return withRuntime({ ...given, signal }, async (runtime) => {
    for (const message of hints(flags, given)) runtime.emit({ type: "notice", message });
    // LangGraph takes about as long to import as the models take to load.
    const [ports, workflow] = await Promise.all([openPorts(runtime, run), import("../../workflows/ask/ask.js")]);
    const turn = async (question: string, threadId: string | undefined, signal: AbortSignal) => {
      const result = await withRuntime({ ...given, signal }, async (own) => {
        // A chat outlasts the opening of its sources.
        if (!flags.question?.length)
          for (const library of ports.libraries) await awaitAndTell({ ...library, runtime: own });
        return workflow.ask({ question, threadId }, ports, own);
      }).finally(() => printer.endLine());
      printer.finish(result, await loadWording("ask", answerLanguage(question, settings), settings.templates));
      return result.answered ? 0 : 3;
    };
    return (question ? turn(question, threadId, signal) : chat({ threadId, signal, turn })).finally(ports.close);
  }).finally(() => printer.endLine());
}

export const ask = (flags: FlagsOf<typeof ASK>, signal: AbortSignal): Promise<number> =>
  converse(flags, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    throw new ResearchError("interrupted", "Interrupted.", { hint: "An unfinished answer is not kept in its thread." });
  });
