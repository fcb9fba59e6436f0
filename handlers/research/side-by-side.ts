import type { ResearchRunContext } from "./context.js";

/** Under a cap, each step is given what the last one left, so they must take turns. */
export const mayOverlap = ({ settings, engine }: ResearchRunContext): boolean =>
  engine.judgesInBatches &&
  [settings.max_cost, settings.max_tokens, settings.max_searches].every((cap) => cap === undefined);

/** Waits for both even if one fails, so that no call is left under way when the phase is run again. */
export async function sideBySide<A, B>(first: Promise<A>, second: Promise<B>): Promise<[A, B]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
