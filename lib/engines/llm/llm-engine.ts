import { chatWithCells } from "../cells/chat-engine.js";
import type { Engine, Planner } from "../roles/engine.js";
import { llmExtractor } from "./extractor.js";
import { llmJudge } from "./judge.js";
import type { LlmContext } from "./llm-context.js";
import { llmNormaliser } from "./normaliser.js";
import { counterQueries, subQuestions } from "./queries.js";
import { llmReader } from "./reader.js";
import { plan } from "./scoping.js";
import { llmWriter } from "./writer.js";

/** A chat model proposes, step by step, and the local engine stands in wherever it gives nothing to use. */
export function llmEngine(context: LlmContext): Engine {
  const queries: Omit<Planner, "plan"> = {
    subQuestions: (request) => subQuestions(context, request),
    counterQueries: (request) => counterQueries(context, request),
  };
  const engine: Engine = {
    planner: {
      ...(context.run.isQuick ? context.local.planner : queries),
      plan: (request) => plan(context, request),
    },
    reader: llmReader(context),
    extractor: llmExtractor(context),
    normaliser: llmNormaliser(context),
    judge: llmJudge(context),
    writer: llmWriter(context),
  };
  return chatWithCells(engine, context.lookup);
}
