import type { Static, TSchema } from "typebox";
import type { Role } from "../../../schemas/settings/roles.js";
import { CAP_GROWTH } from "../../models/chat/chat-model.js";
import { costOf } from "../../models/chat/prices.js";
import type { Prompt } from "../../models/chat/prompts.js";
import { promptTokens } from "../../models/chat/tokens.js";
import { sum } from "../../platform/lists.js";
import { EffectFailure, type Journal } from "../../runs/journal.js";
import { type Amount, type ModelCall, spentOn, timesCovered } from "../../runs/spending.js";
import { type ChatOutcome, type ChatRoles, ofChatRole, type RolePlan, wasCutShort } from "./chat-roles.js";
import { ModelFailure } from "./llm-context.js";

/** A prompt's tokens are estimated, and a cap must hold where the estimate is low. */
const MARGIN = 1.35;
/** A prompt of the usual size, for dividing a budget. */
const USUAL_PROMPT_TOKENS = 4000;
/** What asks for a repair. */
const DEMAND_TOKENS = 200;

/** The most that one reply to a prompt can take. */
export function mostFor({ maxTokens, price }: RolePlan, prompt = USUAL_PROMPT_TOKENS): Amount {
  const input = Math.ceil(prompt * MARGIN);
  const dearest = price ? Math.max(price.input, price.cache_write ?? 0) : 0;
  return { tokens: input + maxTokens, cost: (input * dearest + maxTokens * (price?.output ?? 0)) / 1e6 };
}

const plus = (a: Amount, b: Amount, sign = 1) => ({ tokens: a.tokens + sign * b.tokens, cost: a.cost + sign * b.cost });

function asOutcome(error: unknown): ChatOutcome {
  if (!(error instanceof EffectFailure) || !/^chat-|^service-down$/.test(error.code)) throw error;
  return { exchanges: [], failure: { code: error.code, message: error.message, hint: error.hint ?? "" } };
}

function callOf(role: Role, { price }: RolePlan, outcome: ChatOutcome): ModelCall {
  const replies = outcome.exchanges.flatMap((exchange) => ("usage" in exchange ? exchange : []));
  return {
    role,
    inputTokens: sum(replies.map(({ usage }) => usage.inputTokens)),
    outputTokens: sum(replies.map(({ usage }) => usage.outputTokens)),
    cost: price ? sum(replies.map((reply) => costOf(reply, price))) : null,
    failure: "failure" in outcome ? outcome.failure : null,
  };
}

/** One agent's calls to the chat model, each through the journal and within the agent's share of the budget. */
export class PaidCalls {
  private readonly made: (ModelCall | undefined)[] = [];
  private reserved: Amount = { tokens: 0, cost: 0 };
  private underWay = 0;

  constructor(
    private readonly roles: ChatRoles,
    private readonly place: { journal: Journal; step: string },
    private readonly share: Amount,
  ) {}

  /** In the order in which they were started. */
  get calls(): ModelCall[] {
    return this.made.flatMap((call) => call ?? []);
  }

  async ask<Schema extends TSchema>(role: Role, prompt: Prompt, schema: Schema): Promise<Static<Schema>> {
    const plan = ofChatRole(this.roles.plans, role);
    const size = promptTokens({ system: prompt.system, messages: [{ role: "user", content: prompt.user }] }, schema);
    const once = mostFor(plan, size);
    const repaired = mostFor(plan, size + plan.maxTokens + DEMAND_TOKENS);
    const grown = mostFor({ ...plan, maxTokens: CAP_GROWTH * plan.maxTokens }, size);
    const twice = plus(once, {
      tokens: Math.max(repaired.tokens, grown.tokens),
      cost: Math.max(repaired.cost, grown.cost),
    });
    const left = plus(this.share, this.reserved, -1);
    if (timesCovered(left, once) < 1) throw new ModelFailure("budget-spent", "The budget has no room for the call.");
    const repair = timesCovered(left, twice) >= 1;
    this.reserved = plus(this.reserved, repair ? twice : once);
    const index = this.made.push(undefined) - 1;
    this.underWay++;

    const { journal, step } = this.place;
    const request = { role, model: plan.model ?? null, effort: plan.effort, max_tokens: plan.maxTokens, ...prompt };
    const outcome = await journal
      .effect(step, "chat", request, () => this.roles.call(role, { prompt, schema, repair }))
      .catch(asOutcome);
    this.made[index] = callOf(role, plan, outcome);
    // Calls side by side give back what they did not use only together, so that the order of their replies decides nothing.
    if (--this.underWay === 0) this.reserved = spentOn(this.calls);
    if ("failure" in outcome)
      throw new ModelFailure(outcome.failure.code, outcome.failure.message, wasCutShort(outcome));
    return outcome.value as Static<Schema>;
  }
}
