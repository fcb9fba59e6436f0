import Type from "typebox";
import { anyRoleUsesChat } from "../../schemas/settings/role-engines.js";
import type { Settings } from "../../schemas/settings.js";
import { priceOf } from "../models/chat/prices.js";
import { remoteModelIn } from "../models/remote/remote-choice.js";
import { ResearchError } from "../platform/errors.js";
import type { Runtime } from "../platform/runtime/runtime.js";
import { searchPrice } from "../retrieval/services/service-setup.js";
import { limitsFor } from "../runs/budget.js";

/** The most that services may take of the cap when a chat model needs it too. */
const SHARE_BESIDE_CHAT = 0.5;
/** What searches may take of the services' part when embeddings are paid for too. */
const SHARE_BESIDE_EMBEDDINGS = 0.75;

/** The part of `--max-cost` that is set aside for search and embedding services, and how many searches it pays for. */
export const ServiceBudget = Type.Object({ cost: Type.Number(), searches: Type.Optional(Type.Integer()) });
export type ServiceBudget = Type.Static<typeof ServiceBudget>;

export function paysForEmbeddings({ models, no_models, prices }: Settings): boolean {
  const model = no_models ? undefined : remoteModelIn(models.embedder ?? "");
  const price = model === undefined ? 0 : priceOf(model, prices)?.input;
  if (price === undefined)
    throw new ResearchError("settings-invalid", `A cap on cost needs the price of ${model}, which is unknown.`, {
      hint: "Give its price in the prices setting: 0 for a model that runs on your own machine.",
    });
  return price > 0;
}

export function mostSearches({ depth, max_searches }: Settings, hasFixedLength: boolean): number {
  const { wide_searches, extra_searches, follow_up_searches, rounds, round_searches, counter_searches } =
    limitsFor(depth);
  const planned = wide_searches + extra_searches + follow_up_searches + rounds * round_searches + counter_searches;
  return Math.min(max_searches ?? Number.POSITIVE_INFINITY, hasFixedLength ? planned : Number.POSITIVE_INFINITY);
}

/** Divides the cap before the run starts, so that what is searched never depends on the order in which bills arrive. */
export function serviceBudgetOf(runtime: Runtime, hasFixedLength: boolean): ServiceBudget | undefined {
  const { settings } = runtime;
  if (settings.max_cost === undefined) return undefined;
  const [price, embeds] = [searchPrice(runtime), paysForEmbeddings(settings)];
  const most = settings.max_cost * (anyRoleUsesChat(settings) ? SHARE_BESIDE_CHAT : 1);
  if (price === 0) return embeds ? { cost: most } : undefined;
  const searches = Math.floor(Number(((most * (embeds ? SHARE_BESIDE_EMBEDDINGS : 1)) / price).toFixed(6)));
  if (searches === 0)
    throw new ResearchError("settings-invalid", `--max-cost leaves too little for one search, which costs $${price}.`, {
      hint: "Raise it, name a free --source, or set search.prices to what your plan charges.",
    });
  const needed = Math.min(searches, mostSearches(settings, hasFixedLength));
  return { cost: embeds ? most : needed * price, searches };
}

/** The caps as the phases see them: `max_cost` is what is left for a chat model. */
export function withinBudget(settings: Settings, budget: ServiceBudget | undefined): Settings {
  if (!budget || settings.max_cost === undefined) return settings;
  const { searches } = budget;
  return {
    ...settings,
    ...(anyRoleUsesChat(settings) && { max_cost: settings.max_cost - budget.cost }),
    ...(searches && { max_searches: Math.min(searches, settings.max_searches ?? searches) }),
  };
}
