import type { Charge } from "../../schemas/audit-pack.js";
import type { Phase } from "../../schemas/common/vocabulary.js";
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

/** The share of a budget that may be spent by the end of a phase; the rest is held back for those after it. */
const SPENT_BY: Record<Phase, number> = { "1": 0.3, "2": 0.45, "3": 0.7, "3.5": 0.88, "4": 1 };

export const spentOn = (calls: readonly ModelCall[]): Amount => ({
  tokens: sum(calls.map(({ inputTokens, outputTokens }) => inputTokens + outputTokens)),
  cost: sum(calls.map(({ cost }) => cost ?? 0)),
});

/** What a phase may still spend. */
export function allowanceOf(
  phase: Phase,
  {
    max_tokens = Number.POSITIVE_INFINITY,
    max_cost = Number.POSITIVE_INFINITY,
  }: Pick<Settings, "max_tokens" | "max_cost">,
  calls: readonly ModelCall[],
): Amount {
  const { tokens, cost } = spentOn(calls);
  return {
    tokens: Math.max(0, max_tokens * SPENT_BY[phase] - tokens),
    cost: Math.max(0, max_cost * SPENT_BY[phase] - cost),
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
