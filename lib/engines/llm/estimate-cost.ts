import { type EngineName, ROLES, usesChat } from "../../../schemas/settings/engines.js";
import { engineOf, modelOf } from "../../../schemas/settings/role-engines.js";
import type { Role } from "../../../schemas/settings/roles.js";
import type { Settings } from "../../../schemas/settings.js";
import { priceOf } from "../../models/chat/prices.js";
import { sum } from "../../platform/lists.js";
import { totalOf } from "../../platform/runtime/purse.js";
import TOKENS from "./data/role-tokens.json" with { type: "json" };

interface Estimate {
  input_tokens: number;
  output_tokens: number;
  /** In US dollars, or null where a price is unknown. */
  cost: number | null;
}

interface RoleEstimate extends Estimate {
  role: Role;
  engine: EngineName;
  /** Null for a local role, and where a server is left to choose. */
  model: string | null;
}

function estimateRole(settings: Settings, role: Role): RoleEstimate {
  const engine = engineOf(settings, role);
  const model = modelOf(settings, role);
  const who = { role, engine, model: model ?? null };
  if (!usesChat(engine)) return { ...who, input_tokens: 0, output_tokens: 0, cost: 0 };
  const { input, output } = TOKENS[settings.depth][role];
  const price = priceOf(model, settings.prices);
  const cost = price ? (input * price.input + output * price.output) / 1e6 : null;
  return { ...who, input_tokens: input, output_tokens: output, cost };
}

/**
 * What chat models take in a run of this depth with no cap: for each role, the more of a yes/no and an open question in
 * `npm run bench:web -- --tokens`. Searches, a model's thinking and rounds beyond those runs' come on top.
 */
export function estimateCost(settings: Settings): Estimate & { roles: RoleEstimate[] } {
  const roles = ROLES.map((role) => estimateRole(settings, role));
  return {
    roles,
    input_tokens: sum(roles.map(({ input_tokens }) => input_tokens)),
    output_tokens: sum(roles.map(({ output_tokens }) => output_tokens)),
    cost: totalOf(roles),
  };
}
