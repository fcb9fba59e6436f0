import { chosenSettings, decidingSettings } from "../lib/jobs/job-id.js";
import { costOfTries, type PaidTry } from "../lib/jobs/journal-cost.js";
import type { ChatModel, ChatRequest } from "../lib/models/chat/chat-model.js";
import { leftOutOf } from "../lib/platform/runtime/baseline.js";
import { loadWording } from "../lib/platform/templates/wording.js";
import { findSameAnswer, writeAnswer } from "../lib/results/answers/answer-folder.js";
import { assertNotLive } from "../lib/runs/lease.js";
import { assertWritable, withClaimedFolder } from "../lib/runs/run-folder.js";
import { JOBS_FORMAT_VERSION, type StoredAnswer } from "../schemas/jobs.js";
import { ask } from "./ask/ask.js";
import { openPorts } from "./ask/open-ports.js";
import { answerLanguage, checkQuestion } from "./ask/request.js";
import type { Finding, JobWork } from "./job-work.js";

function metered(chat: ChatModel, tries: PaidTry[]): ChatModel {
  const watched = (request: ChatRequest): ChatRequest => ({
    ...request,
    onExchange(exchange) {
      tries.push({ model: request.model, exchange });
      request.onExchange?.(exchange);
    },
  });
  return {
    contextTokens: chat.contextTokens,
    hosted: chat.hosted,
    callsAtOnce: chat.callsAtOnce,
    json: (request, schema) => chat.json(watched(request), schema),
    stream: (request, onText) => chat.stream(watched(request), onText),
  };
}

const findingOf = ({ result, cost }: StoredAnswer, reused: boolean): Finding => ({
  negative: !result.answered,
  reused,
  answer: result.answer,
  result,
  changes: null,
  cost,
});

/** Answers a question into a folder, or returns the answer that is there. */
export const askJob: JobWork = async ({ task_id, input }, { folder, tries }, runtime) => {
  const { settings } = runtime;
  const question = checkQuestion(String(input.question ?? ""));
  const chosen = chosenSettings("ask", decidingSettings("ask", settings));
  await assertNotLive(folder);
  const earlier = await findSameAnswer(folder, question, chosen);
  if (earlier) return findingOf(earlier, true);

  await assertWritable(folder);
  const say = await loadWording("ask", answerLanguage(question, settings), settings.templates);
  const ports = await openPorts(runtime);
  const chat =
    ports.chat && Object.fromEntries(Object.entries(ports.chat).map(([step, own]) => [step, metered(own, tries)]));
  const result = await ask({ question }, { ...ports, chat }, runtime).finally(ports.close);
  const left_out = leftOutOf(ports.corpora);
  const stored: StoredAnswer = {
    format_version: JOBS_FORMAT_VERSION,
    task_id,
    created_at: new Date().toISOString(),
    settings: chosen,
    cost: costOfTries(tries, settings.prices),
    result,
    ...(left_out.length > 0 && { left_out }),
  };
  return withClaimedFolder(folder, async () => {
    // Another process may have answered meanwhile, and the first answer stands.
    const first = await findSameAnswer(folder, question, chosen);
    if (!first) await writeAnswer(folder, stored, say);
    return findingOf(first ?? stored, false);
  });
};
