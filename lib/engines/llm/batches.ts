import type { Static, TSchema } from "typebox";
import type { Role } from "../../../schemas/settings/roles.js";
import { promptTokens } from "../../models/chat/tokens.js";
import { type LlmContext, ModelFailure } from "./llm-context.js";

/** The rest of a reply's cap is left for the model's thinking. */
const ANSWER_SHARE = 0.5;
/** A model that rambles is cut short however little it is asked, and each try is paid for. */
const MOST_HALVINGS_WHEN_CUT = 2;
const SMALL_WINDOW_TOKENS = 8192;

/** One kind of question to a model, about any number of items. */
export interface Question<Item, Schema extends TSchema> {
  role: Role;
  /** The template's name. */
  prompt: string;
  schema: Schema;
  /** The same schema, with guides for one batch. */
  schemaFor?(items: readonly Item[]): Schema;
  /** The work, as a record of a failure names it. */
  what: string;
  view(items: readonly Item[]): object;
  /** What each item adds to the reply. */
  replyTokens: number;
  /** A model with a small window is likely to be small, and to mix several items up. */
  singlyIfSmall?: true;
}

export const answerTokens = (context: LlmContext, role: Role) => ANSWER_SHARE * context.replyTokens(role);

/** In order, as few batches of about one length as fit the window and the reply's cap. */
function pack<Item>(context: LlmContext, items: readonly Item[], question: Question<Item, TSchema>): Item[][] {
  const { role, prompt, schema, schemaFor, view, replyTokens } = question;
  const sizeOf = (own: readonly Item[]) => {
    const { system, user } = context.prompt(prompt, view(own));
    return promptTokens({ system, messages: [{ role: "user", content: user }] }, schemaFor?.(own) ?? schema);
  };
  const isSmall = context.roomTokens(role) + context.replyTokens(role) <= SMALL_WINDOW_TOKENS;
  const most =
    question.singlyIfSmall && isSmall ? 1 : Math.max(1, Math.floor(answerTokens(context, role) / replyTokens));
  const divide = (own: readonly Item[], parts: number): Item[][] =>
    Array.from({ length: parts }, (_, part) =>
      own.slice(Math.ceil((part * own.length) / parts), Math.ceil(((part + 1) * own.length) / parts)),
    ).flatMap((batch) => {
      const [size, room] = [sizeOf(batch), context.roomTokens(role)];
      return size <= room || batch.length === 1
        ? [batch]
        : divide(batch, Math.min(batch.length, Math.ceil(size / room)));
    });
  return divide(items, Math.ceil(items.length / most));
}

interface Asked<Item, Reply> {
  items: Item[];
  halvings: number;
  ending: PromiseSettledResult<Reply>;
}

const isTooLarge = ({ items, ending, halvings }: Asked<unknown, unknown>) =>
  items.length > 1 &&
  ending.status === "rejected" &&
  ending.reason instanceof ModelFailure &&
  (ending.reason.code === "chat-overflow" || (ending.reason.cutShort && halvings < MOST_HALVINGS_WHEN_CUT));

/** Halves are asked only once every reply is in, so that the order of the replies decides nothing. */
async function askAll<Item, Schema extends TSchema>(
  context: LlmContext,
  batches: Item[][],
  { role, prompt, schema, schemaFor, view }: Question<Item, Schema>,
): Promise<Asked<Item, Static<Schema>>[]> {
  const ask = async (items: Item[], halvings = 0): Promise<Asked<Item, Static<Schema>>> => {
    const asking = context.ask(role, context.prompt(prompt, view(items)), schemaFor?.(items) ?? schema);
    const [ending] = await Promise.allSettled([asking]);
    return { items, halvings, ending };
  };
  const halves = (items: Item[]) => [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  let asked = await Promise.all(batches.map((batch) => ask(batch)));
  while (asked.some(isTooLarge))
    asked = await Promise.all(
      asked.flatMap((one) =>
        isTooLarge(one) ? halves(one.items).map((half) => ask(half, one.halvings + 1)) : [Promise.resolve(one)],
      ),
    );
  return asked;
}

/** Asks about the items in batches, side by side. Each reply is read in the items' order, or the local engine stands in. */
export async function askInBatches<Item, Schema extends TSchema, Result>(
  context: LlmContext,
  items: readonly Item[],
  question: Question<Item, Schema> & {
    read(reply: Static<Schema>, items: Item[]): Promise<Result>;
    local(items: Item[]): Promise<Result>;
  },
): Promise<Result[]> {
  const results: Result[] = [];
  for (const { items: own, ending } of await askAll(context, pack(context, items, question), question)) {
    const read = async () => {
      if (ending.status === "rejected") throw ending.reason;
      return question.read(ending.value, own);
    };
    results.push(await context.orLocal(question.what, read, () => question.local(own)));
  }
  return results;
}
