import type { AskEngine } from "../../lib/engines/ask/engine.js";
import { withFallback } from "../../lib/engines/ask/fallback.js";
import { llmEngine } from "../../lib/engines/ask/llm/llm-engine.js";
import type { JudgeParts } from "../../lib/engines/ask/llm/statement-judge.js";
import { localEngine } from "../../lib/engines/ask/local/local-engine.js";
import { QuestionReading } from "../../lib/engines/ask/question-reading.js";
import type { ModelStep } from "../../lib/engines/ask/step-roles.js";
import { withoutReplaced } from "../../lib/engines/ask/without-replaced.js";
import { withCells } from "../../lib/engines/cells/with-cells.js";
import { localReader } from "../../lib/engines/local/local-reader.js";
import type { ChatUsage } from "../../lib/models/chat/chat-model.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import type { AskResult } from "../../schemas/ask.js";
import type { AskPorts } from "./open-ports.js";

/** The engine for one question, and a reader for the quotes of an answer that comes with no conclusion. `fallbacks` and `usage` fill as it works. */
export async function chooseEngine(
  { chat, models }: AskPorts,
  runtime: Runtime,
  asOf: string,
  entailerFor: JudgeParts["entailerFor"],
): Promise<{ engine: AskEngine; checking: QuestionReading } & Pick<AskResult, "fallbacks" | "usage">> {
  const fallbacks: AskResult["fallbacks"] = [];
  const usage = { input_tokens: 0, output_tokens: 0 };
  const newReading = () =>
    new QuestionReading(runtime.settings, asOf, (lookup) => withCells(localReader(lookup, models), lookup, models));
  const local = localEngine(newReading());
  if (!chat) return { engine: local, checking: newReading(), fallbacks, usage };

  const count = ({ inputTokens, outputTokens }: ChatUsage) => {
    usage.input_tokens += inputTokens;
    usage.output_tokens += outputTokens;
  };
  const written = await llmEngine(chat, runtime, count, { reading: newReading(), entailerFor });
  const tried = withFallback(withoutReplaced(written), local, (step, { message }) => {
    fallbacks.push({ step, reason: message });
    runtime.emit({ type: "notice", message: `${message} The local engine does the ${step} step instead.` });
  });
  const engineOf = (step: ModelStep) => (chat[step] ? tried : local);
  const engine: AskEngine = {
    ...tried,
    plan: engineOf("plan").plan,
    summarise: engineOf("summarise").summarise,
    judge: engineOf("judge").judge,
    answer: engineOf("answer").answer,
  };
  return { engine, checking: newReading(), fallbacks, usage };
}
