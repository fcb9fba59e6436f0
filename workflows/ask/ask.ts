import { AnswerWriter } from "../../lib/engines/ask/answer-writer.js";
import { openingTurn } from "../../lib/engines/ask/local/after-run.js";
import { concludeFromQuotes } from "../../lib/engines/ask/local/conclude-from-quotes.js";
import { askEngineName } from "../../lib/engines/ask/step-roles.js";
import { checkThreadId, newThreadId, Thread } from "../../lib/engines/ask/threads.js";
import { sentenceEntailers } from "../../lib/engines/written/entailers.js";
import { messageOf } from "../../lib/platform/errors.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { homeFolder } from "../../lib/platform/settings/resolve-settings.js";
import { loadWording } from "../../lib/platform/templates/wording.js";
import { filtersOf } from "../../lib/retrieval/search/filters.js";
import { type AskResult, THREAD_FORMAT, type Turn } from "../../schemas/ask.js";
import { chooseEngine } from "./choose-engine.js";
import { runAskGraph } from "./graph.js";
import type { AskPorts } from "./open-ports.js";
import { type AskRequest, answerLanguage, checkQuestion } from "./request.js";

/** Answers one question. The runtime is the question's own: its signal stops this question and leaves the ports open. */
export const ask = async (request: AskRequest, ports: AskPorts, runtime: Runtime): Promise<AskResult> =>
  (await takeTurn(request, ports, runtime)).result;

/** Also gives the turn as its thread stores it. */
export async function takeTurn(request: AskRequest, ports: AskPorts, runtime: Runtime) {
  const { settings, emit } = runtime;
  const onNotice = (message: string) => emit({ type: "notice", message });
  const asked = checkQuestion(request.question);
  const askedAt = new Date().toISOString();
  const thread = new Thread(homeFolder(settings), checkThreadId(request.threadId ?? newThreadId()));
  const { run } = ports;
  const history = [
    ...(run ? [openingTurn(run.pack, run.sources.documents)] : []),
    ...(await thread.lastTurns(settings.ask.history_turns, onNotice)),
  ];
  const writer = new AnswerWriter(
    await loadWording(["ask", "reports/cell-wording"], answerLanguage(asked, settings), settings.templates),
    emit,
    !!run,
  );
  const entailers = sentenceEntailers(ports.models, runtime);
  const asOf = settings.until ?? askedAt.slice(0, 10);
  const { engine, checking, ...account } = await chooseEngine(ports, runtime, asOf, entailers.entailerFor);
  const filters = filtersOf(settings, settings.until ?? askedAt);

  const context = { ...runtime, asked, history, engine, source: ports.source, filters, writer };
  const inquiry = await runAskGraph(context).finally(entailers.close);

  const conclusion = inquiry.conclusion ?? (await concludeFromQuotes(checking, inquiry, writer));
  if (run) {
    const ground = { run: run.pack.task_id, count: run.sources.documents.length, withheld: run.withheld };
    if (!inquiry.answered) writer.write(writer.say("looked_in", ground), " ");
    else if (run.withheld > 0 && history.length === 1) onNotice(writer.say("stored_only", ground));
  }
  const turn = {
    question: asked,
    resolved_question: inquiry.question,
    answer: writer.text,
    answered: inquiry.answered,
    citations: writer.citations,
  };
  const { layout, surroundings } = writer;
  const head = { format_version: THREAD_FORMAT, thread_id: thread.id, asked_at: askedAt } as const;
  const stored: Turn = { ...head, ...turn, layout, surroundings };
  await thread
    .append(stored)
    .catch((error: unknown) => onNotice(`This turn was not saved in its thread: ${messageOf(error)}`));
  const result: AskResult = {
    ...turn,
    conclusion,
    thread_id: thread.id,
    engine: ports.chat ? askEngineName(settings) : "local",
    rounds: inquiry.rounds,
    withheld: inquiry.withheld,
    ...account,
  };
  return { result, stored };
}
