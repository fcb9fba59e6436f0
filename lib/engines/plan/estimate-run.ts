import type { CostEstimate, ResearchPlan } from "../../../schemas/plan.js";
import { anyRoleUsesChat } from "../../../schemas/settings/role-engines.js";
import { sum } from "../../platform/lists.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { searchPrice } from "../../retrieval/services/service-setup.js";
import { mostSearches } from "../divide-cap.js";
import { estimateCost } from "../llm/estimate-cost.js";

/** Searches run from those of the plan to the most that the depth allows. Chat models take what they do in a usual run. */
export function estimateRun({ sub_questions }: ResearchPlan, machine: Pick<Runtime, "settings" | "env">): CostEstimate {
  const { settings } = machine;
  const { max_searches = Number.POSITIVE_INFINITY, max_cost = Number.POSITIVE_INFINITY } = settings;
  const low = Math.min(max_searches, sum(sub_questions.map(({ searches = [] }) => searches.length + 1)));
  const searches = { low, high: Math.max(low, mostSearches(settings, true)) };
  const price = searchPrice(machine);
  const { roles: _roles, ...chat } = estimateCost(settings);
  const capped = (dollars: number) => Number(Math.min(dollars, max_cost).toFixed(6));
  const beside = (other: number) => ({
    low: capped(other + searches.low * price),
    high: capped(other + searches.high * price),
  });
  return {
    total: chat.cost === null ? null : beside(chat.cost),
    chat: anyRoleUsesChat(settings) ? chat : null,
    search: { searches, cost: beside(0) },
  };
}
