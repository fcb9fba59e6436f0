import type { Static, TSchema } from "typebox";
import { type LlmContext, ModelFailure } from "./llm-context.js";
import type { Call } from "./writer-prompts.js";

const lackedBudget = (ending: PromiseSettledResult<unknown>) =>
  ending.status === "rejected" && ending.reason instanceof ModelFailure && ending.reason.code === "budget-spent";

/** Makes the calls side by side, and reads their endings in order. A call that failed is recorded, and gives undefined. */
export async function askSideBySide<Schema extends TSchema>(
  context: LlmContext,
  what: string,
  calls: readonly Call<Schema>[],
): Promise<(Static<Schema> | undefined)[]> {
  const ask = async (call: Call<Schema>) => {
    const { prompt, schema } = call();
    return context.ask("write", prompt, schema);
  };
  const endings = await Promise.allSettled(calls.map(ask));
  const replies: (Static<Schema> | undefined)[] = [];
  for (const [at, call] of calls.entries()) {
    const ending = endings[at];
    const read = async (): Promise<Static<Schema> | undefined> => {
      // Each call reserves the most that it could take, so one may fit alone that did not beside the others.
      if (!ending || (calls.length > 1 && lackedBudget(ending))) return ask(call);
      if (ending.status === "rejected") throw ending.reason;
      return ending.value;
    };
    replies.push(await context.orLocal(what, read, async () => undefined));
  }
  return replies;
}
