import { readdirSync } from "node:fs";
import { parse } from "node:path";
import PQueue from "p-queue";
import type { TSchema } from "typebox";
import type { ChatEngineName } from "../../../schemas/settings/engines.js";
import { ROLES } from "../../../schemas/settings/engines.js";
import { chatEnginesOf, engineOf, modelOf } from "../../../schemas/settings/role-engines.js";
import { CALL_SECONDS, type Price, type Role, type RoleSettings } from "../../../schemas/settings/roles.js";
import type { ChatExchange } from "../../models/chat/chat-model.js";
import { onEngine, openChatModel } from "../../models/chat/open-chat-model.js";
import { priceOf } from "../../models/chat/prices.js";
import { loadPrompt, type Prompt } from "../../models/chat/prompts.js";
import { ResearchError } from "../../platform/errors.js";
import { packagePath } from "../../platform/package-files.js";
import type { Runtime } from "../../platform/runtime/runtime.js";

export interface RolePlan {
  /** Absent when the server is left to choose. */
  model: string | undefined;
  effort: RoleSettings[Role]["effort"];
  maxTokens: number;
  roomTokens: number;
  price: Price | undefined;
}

/** What the journal keeps of a call. A failure that cost tokens is a value, so that they are counted. */
export type ChatOutcome = { exchanges: ChatExchange[] } & (
  | { value: unknown }
  | { failure: { code: string; message: string; hint: string } }
);

/** Whether a call failed because its last reply reached the token cap. */
export function wasCutShort(outcome: ChatOutcome): boolean {
  const last = outcome.exchanges.at(-1);
  return "failure" in outcome && !!last && "stop" in last && last.stop === "token-cap";
}

/** A run's chat models, with each role's settings and the prompts. */
export interface ChatRoles {
  /** A role that is local has none. */
  plans: Partial<Record<Role, RolePlan>>;
  prompt(name: string, view: object): Prompt;
  call(role: Role, request: { prompt: Prompt; schema: TSchema; repair: boolean }): Promise<ChatOutcome>;
}

const OUTAGES = ["service-down", "chat-credentials", "chat-rejected", "chat-timeout"];
/** In a small window, the prompt needs most of the room. */
const REPLY_SHARE = 0.35;

export async function loadPrompts(overrides: string | undefined) {
  const names = readdirSync(packagePath("templates/prompts/research")).flatMap((file) =>
    file.endsWith(".hbs") ? parse(file).name : [],
  );
  const loading = names.map(async (name) => [name, await loadPrompt(`research/${name}`, overrides)] as const);
  const templates = new Map(await Promise.all(loading));
  return (name: string, view: object): Prompt => {
    const template = templates.get(name);
    if (!template) throw new Error(`There is no prompt named ${name}.`);
    return template(view);
  };
}

function planOf(role: Role, contextTokens: number, { settings }: Runtime): RolePlan {
  const { effort, max_tokens } = settings.roles[role];
  const model = modelOf(settings, role);
  const price = priceOf(model, settings.prices);
  if (settings.max_cost !== undefined && !price) {
    throw new ResearchError(
      "settings-invalid",
      `--max-cost needs the price of ${model ?? "the model"}, which is unknown.`,
      {
        hint: "Name the model, and give its price in the prices setting; or use --max-tokens.",
      },
    );
  }
  const maxTokens = Math.min(max_tokens, Math.floor(contextTokens * REPLY_SHARE));
  return { model, effort, maxTokens, roomTokens: contextTokens - maxTokens, price };
}

/** The roles of one engine, which share its window and take turns at it. */
async function openEngine(engine: ChatEngineName, runtime: Runtime) {
  const { settings } = runtime;
  const roles = ROLES.filter((role) => engineOf(settings, role) === engine);
  const own = onEngine(runtime, engine);
  const chat = await openChatModel(
    own,
    roles.map((role) => settings.roles[role]),
  );
  // A call's deadline starts when its turn comes.
  const concurrency = own.settings.chat.concurrency ?? chat.callsAtOnce;
  const ownTurns = () => new PQueue({ concurrency });
  const turns = runtime.shared?.keep(["chat turns", engine, concurrency], ownTurns) ?? ownTurns();
  return roles.map((role) => ({ role, chat, turns, plan: planOf(role, chat.contextTokens, runtime) }));
}

/** What is kept for a role that a chat model has. Asking for that of a local role is a fault of the program. */
export function ofChatRole<Value>(byRole: Partial<Record<Role, Value>>, role: Role): Value {
  const value = byRole[role];
  if (!value) throw new Error(`No chat model has the role ${role}.`);
  return value;
}

/** Opens only the engines that have a role. */
export async function openChatRoles(runtime: Runtime): Promise<ChatRoles> {
  const { settings, signal } = runtime;
  const opened: Awaited<ReturnType<typeof openEngine>> = [];
  for (const engine of chatEnginesOf(settings)) opened.push(...(await openEngine(engine, runtime)));
  const byRole = Object.fromEntries(opened.map((one) => [one.role, one] as const));
  const plans = Object.fromEntries(opened.map(({ role, plan }) => [role, plan] as const));

  const call: ChatRoles["call"] = async (role, { prompt, schema, repair }) => {
    const { chat, turns, plan } = ofChatRole<(typeof opened)[number]>(byRole, role);
    const { model, effort, maxTokens } = plan;
    const exchanges: ChatExchange[] = [];
    const request = {
      model,
      effort,
      maxTokens,
      repair,
      signal,
      system: prompt.system,
      messages: [{ role: "user", content: prompt.user }] as const,
      timeoutMs: (settings.roles[role].timeout_s ?? CALL_SECONDS[chat.hosted ? role : "ownServer"]) * 1000,
      onExchange: (exchange: ChatExchange) => exchanges.push(exchange),
    };
    try {
      const { value } = await turns.add(() => chat.json(request, schema), { signal });
      return { exchanges, value };
    } catch (error) {
      if (!(error instanceof ResearchError) || !/^chat-|^service-down$/.test(error.code)) throw error;
      // Thrown, a failure is tried afresh when a paused run is resumed. That is for those which say nothing of the request.
      if (OUTAGES.includes(error.code) && !exchanges.some((exchange) => "usage" in exchange)) throw error;
      return { exchanges, failure: { code: error.code, message: error.message, hint: error.hint } };
    }
  };
  return { plans, prompt: await loadPrompts(settings.templates), call };
}
