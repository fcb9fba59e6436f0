import type { AskStep } from "../../../schemas/ask.js";
import type { EngineName } from "../../../schemas/settings/engines.js";
import { commonModelOf, engineOf, nameOfEngines } from "../../../schemas/settings/role-engines.js";
import type { Role } from "../../../schemas/settings/roles.js";
import type { Settings } from "../../../schemas/settings.js";
import type { ChatModel } from "../../models/chat/chat-model.js";

export type ModelStep = Exclude<AskStep, "search">;
/** The chat model of each step that has one. The local engine does the others. */
export type StepChats = Partial<Record<ModelStep, ChatModel>>;

const ROLE_OF_STEP: Record<ModelStep, Role> = { plan: "plan", summarise: "extract", judge: "judge", answer: "write" };
export const MODEL_STEPS = Object.keys(ROLE_OF_STEP) as ModelStep[];

/** A step has the engine of the role that does such work in a run. */
export const engineOfStep = (settings: Settings, step: ModelStep): EngineName => engineOf(settings, ROLE_OF_STEP[step]);

export const askEngineName = (settings: Settings) =>
  nameOfEngines(MODEL_STEPS.map((step) => engineOfStep(settings, step)));

/** A role's model comes along only with the role's own engine, which may have no other. */
export function modelOfStep(settings: Settings, step: ModelStep): string | undefined {
  const role = settings.roles[ROLE_OF_STEP[step]];
  return (
    settings.ask[step].model ?? (role.engine && role.model) ?? commonModelOf(settings, engineOfStep(settings, step))
  );
}
