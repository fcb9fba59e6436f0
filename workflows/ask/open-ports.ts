import { openRetrieval, type Retrieval } from "../../lib/engines/ask/open-retrieval.js";
import { engineOfStep, MODEL_STEPS, modelOfStep, type StepChats } from "../../lib/engines/ask/step-roles.js";
import { onEngine, openChatModel } from "../../lib/models/chat/open-chat-model.js";
import { groupBy } from "../../lib/platform/lists.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { type KeptRun, readKeptRun } from "../../lib/results/follow-up/kept-run.js";
import { usesChat } from "../../schemas/settings/engines.js";

/** Opened once, and shared by any number of questions, at once too. */
export interface AskPorts extends Pick<Retrieval, "source" | "models"> {
  /** Without it, the local engine answers. */
  chat?: StepChats | undefined;
  /** Present when the source is what a finished run stores. */
  run?: KeptRun | undefined;
}

/** Opens each chat engine that has a step, once. Undefined when every step is local. */
export async function openChatToAsk(runtime: Runtime): Promise<StepChats | undefined> {
  const { settings } = runtime;
  const chats: StepChats = {};
  for (const [engine, steps] of groupBy(MODEL_STEPS, (step) => engineOfStep(settings, step))) {
    if (!usesChat(engine)) continue;
    const models = steps.map((step) => ({ model: modelOfStep(settings, step) }));
    const chat = await openChatModel(onEngine(runtime, engine), models);
    for (const step of steps) chats[step] = chat;
  }
  return Object.keys(chats).length > 0 ? chats : undefined;
}

/** The chat model comes first, so that a missing key is reported before any document is read. */
export async function openPorts(runtime: Runtime, runFolder?: string): Promise<AskPorts & Retrieval> {
  const run = runFolder === undefined ? undefined : await readKeptRun(runFolder);
  const chat = await openChatToAsk(runtime);
  return { chat, run, ...(await openRetrieval(runtime, run?.sources)) };
}
