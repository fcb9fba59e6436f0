import type { Charge } from "../../schemas/audit-pack.js";
import type { Phase } from "../../schemas/common/vocabulary.js";
import { ROLES } from "../../schemas/settings/engines.js";
import { roleUsesChat } from "../../schemas/settings/role-engines.js";
import type { Role } from "../../schemas/settings/roles.js";
import type { Settings } from "../../schemas/settings.js";
import { sum } from "../platform/lists.js";
import { totalOf } from "../platform/runtime/purse.js";

export interface Amount {
  tokens: number;
  /** In US dollars. */
  cost: number;
}

/** One call to a chat model, with its retries and its repair. */
export interface ModelCall {
  role: Role;
  inputTokens: number;
  outputTokens: number;
  /** Null when the model's price is unknown. */
  cost: number | null;
  failure: { code: string; message: string; hint: string } | null;
}

/** The percentage of a budget that is held back after a phase, for each role's work in the phases that follow. */
const HELD_BACK: Record<Phase, Partial<Record<Role, number>>> = {
  "1": { plan: 8, normalise: 10, judge: 40, write: 12 },
  "2": { plan: 3, judge: 40, write: 12 },
  "3": { plan: 3, judge: 15, write: 12 },
  "3.5": { write: 12 },
  "4": {},
};

/** The share of a budget that may be spent by the end of a phase. Nothing is held back for a local role. */
function spentBy(phase: Phase, settings: Settings): number {
  const held = HELD_BACK[phase];
  return (100 - sum(ROLES.map((role) => (roleUsesChat(settings, role) ? (held[role] ?? 0) : 0)))) / 100;
}

export const spentOn = (calls: readonly ModelCall[]): Amount => ({
  tokens: sum(calls.map(({ inputTokens, outputTokens }) => inputTokens + outputTokens)),
  cost: sum(calls.map(({ cost }) => cost ?? 0)),
});

/** What a phase may still spend. */
export function allowanceOf(phase: Phase, settings: Settings, calls: readonly ModelCall[]): Amount {
  const { max_tokens = Number.POSITIVE_INFINITY, max_cost = Number.POSITIVE_INFINITY } = settings;
  const { tokens, cost } = spentOn(calls);
  const share = spentBy(phase, settings);
  return {
    tokens: Math.max(0, max_tokens * share - tokens),
    cost: Math.max(0, max_cost * share - cost),
  };
}

/** How many times an amount covers another. */
export function timesCovered(amount: Amount, need: Amount): number {
  const times = (unit: keyof Amount) => (need[unit] > 0 ? amount[unit] / need[unit] : Number.POSITIVE_INFINITY);
  return Math.floor(Math.min(times("tokens"), times("cost")));
}

/**
 * Divides an allowance before a fan-out starts, so that no agent's calls depend on another's timing. When it is too
 * small for all, the first agents get enough for a call and the rest get nothing.
 */
export function shareOut(allowance: Amount, agents: number, oneCall: Amount): Amount[] {
  const funded = Math.max(1, Math.min(agents, timesCovered(allowance, oneCall)));
  const share = { tokens: allowance.tokens / funded, cost: allowance.cost / funded };
  return Array.from({ length: agents }, (_, index) => (index < funded ? share : { tokens: 0, cost: 0 }));
}

/** The totals that a run reports. The cost is unknown if that of any call or service is. */
export function usageOf(calls: readonly ModelCall[], charges: readonly Charge[] = []) {
  return {
    tokens: spentOn(calls).tokens,
    input_tokens: sum(calls.map(({ inputTokens }) => inputTokens)),
    output_tokens: sum(calls.map(({ outputTokens }) => outputTokens)),
    cost: totalOf([...calls, ...charges]),
    model_calls: calls.length,
    ...(charges.length > 0 && { charges: [...charges] }),
  };
}
