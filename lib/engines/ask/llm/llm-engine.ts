import Type from "typebox";
import { Closed } from "../../../../schemas/common/fields.js";
import { listedName } from "../../../documents/metadata/version.js";
import type { ChatReply, ChatUsage } from "../../../models/chat/chat-model.js";
import { fitPrompt } from "../../../models/chat/fit-prompt.js";
import { loadPrompt } from "../../../models/chat/prompts.js";
import { unique } from "../../../platform/lists.js";
import type { Runtime } from "../../../platform/runtime/runtime.js";
import { oneLine } from "../../../text/terms.js";
import { withoutUnticked } from "../../../text/tick-boxes.js";
import type { AskEngine, FoundPassage } from "../engine.js";
import { spoilsOneReply } from "../fallback.js";
import { modelOfStep, type StepChats } from "../step-roles.js";
import { CheckedAnswer } from "./checked-answer.js";
import type { JudgeParts } from "./statement-judge.js";
import { textInForce } from "./text-in-force.js";

const Strings = Type.Array(Type.String());
const Subtasks = Type.Array(Closed({ purpose: Type.String(), queries: Strings }));
const PlanReply = Closed({ question: Type.String(), subtasks: Subtasks });
const SummaryReply = Closed({ notes: Strings });
const VerdictReply = Closed({ missing: Type.String(), sufficient: Type.Boolean(), subtasks: Subtasks });
const REPLIES = { plan: PlanReply, summarise: SummaryReply, judge: VerdictReply, answer: undefined };

/** However high its cap, a reply leaves most of a small context to the prompt. */
const REPLY_SHARE = 1 / 4;
const REMEMBERED_ANSWER_LENGTH = 1000;

const passageView = ({ id, document, start, end }: FoundPassage) => ({
  id,
  title: listedName(oneLine(document.title ?? document.location), document.version),
  date: document.publishedAt,
  text: withoutUnticked(document.text.slice(start, end)),
});

/** Has a chat model do each step that has one. The local reader reads the same passages, to know which text is in force. */
export async function llmEngine(
  chats: StepChats,
  { settings, signal, emit }: Runtime,
  onUsage: (usage: ChatUsage) => void,
  { reading, entailerFor }: Pick<JudgeParts, "reading" | "entailerFor">,
): Promise<AskEngine> {
  const load = (step: string) => loadPrompt(`ask-${step}`, settings.templates);
  const prompts = {
    plan: await load("plan"),
    summarise: await load("summarise"),
    judge: await load("judge"),
    answer: await load("answer"),
  };

  /** The step's request, with as many of the items as the model has room for. */
  function prepare<Item>(step: keyof typeof prompts, items: readonly Item[], view: (items: readonly Item[]) => object) {
    const chat = chats[step];
    if (!chat) throw new Error(`No chat model has the ${step} step.`);
    const { max_tokens, timeout_s, effort } = settings.ask[step];
    const model = modelOfStep(settings, step);
    const maxTokens = Math.min(max_tokens, Math.floor(chat.contextTokens * REPLY_SHARE));
    const { prompt, shown } = fitPrompt(items, (some) => prompts[step](view(some)), {
      roomTokens: chat.contextTokens - maxTokens,
      schema: REPLIES[step],
      itemTokens: settings.ask.passage_tokens,
      needsOne: step === "summarise" || step === "answer",
    });
    const messages = [{ role: "user", content: prompt.user } as const];
    const timeoutMs = Math.ceil(timeout_s * 1000);
    return { chat, request: { system: prompt.system, messages, maxTokens, timeoutMs, effort, model, signal }, shown };
  }

  function counted<Value>(reply: ChatReply<Value>): Value {
    onUsage(reply.usage);
    return reply.value;
  }

  return {
    async plan({ asked, history }) {
      const newestFirst = history.toReversed().map(({ resolved_question, answer }) => ({
        question: resolved_question,
        answer: oneLine(answer).slice(0, REMEMBERED_ANSWER_LENGTH).toWellFormed(),
      }));
      const { chat, request } = prepare("plan", newestFirst, (turns) => ({
        question: asked,
        history: turns.toReversed(),
      }));
      return counted(await chat.json(request, PlanReply));
    },

    async summarise({ passages, ...known }) {
      const { chat, request } = prepare("summarise", passages.map(passageView), (some) => ({
        ...known,
        passages: some,
      }));
      const { notes } = counted(await chat.json(request, SummaryReply));
      return [known.summary, ...notes.map(oneLine)].filter(Boolean).join("\n");
    },

    async judge({ summary, ...known }) {
      const { chat, request } = prepare("judge", summary.split("\n").filter(Boolean), (notes) => ({ ...known, notes }));
      return counted(await chat.json(request, VerdictReply));
    },

    async amendmentSearches({ question, passages }) {
      await reading.read(question, passages);
      return reading.furtherSearches(question);
    },

    async answer({ passages: found, further, asked, question, missing }, writer) {
      if (further.length > 0) await reading.read(question, further);
      const answers = reading.answers(question, { counterSearched: false });
      const inForce = await textInForce(reading, question, answers);
      const governing = [...found, ...further].filter((passage) => inForce.governsIn(reading.excerptOf(passage)));
      const passages = unique([...governing, ...found]);
      const { system, temperature } = settings.ask;
      const view = { question, asked: asked === question ? null : asked, missing, system, language: settings.lang };
      const { chat, request, shown } = prepare("answer", passages, (some) => ({
        ...view,
        passages: some.map(passageView),
      }));
      const answer = new CheckedAnswer({ passages: shown, question, answers, reading, inForce, entailerFor }, writer);
      try {
        const reply = await chat.stream({ ...request, temperature }, (text) => answer.add(text));
        onUsage(reply.usage);
        return await answer.end(reply);
      } catch (error) {
        await answer.settled();
        // What has been shown cannot be taken back, so no other engine can start afresh.
        if (!writer.text || !spoilsOneReply(error)) throw error;
        emit({ type: "notice", message: error.message });
        return answer.end({ cutShort: true });
      }
    },
  };
}
