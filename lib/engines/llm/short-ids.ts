import type { Static, TSchema } from "typebox";
import { guided } from "../../models/chat/guides.js";
import { isRecord } from "../../platform/json.js";
import { askInBatches, type Question } from "./batches.js";
import { type LlmContext, ModelFailure } from "./llm-context.js";

/** Ids count from 1 in each prompt. */
export const withIds = <Item extends object>(letter: string, items: readonly Item[]) =>
  items.map((item, index) => ({ ...item, id: `${letter}${index + 1}` }));

/** Guides each list whose entries have an id to one entry for each of these ids. */
const guidedToIds = <Schema extends TSchema>(schema: Schema, ids: string[]): Schema =>
  JSON.parse(JSON.stringify(schema), (keyword, node: unknown) => {
    if (!isRecord(node)) return node;
    if (keyword === "id") return { ...node, ...guided({ enum: ids }) };
    const hasIds = isRecord(node.items) && isRecord(node.items.properties) && "id" in node.items.properties;
    return hasIds ? { ...node, ...guided({ minItems: ids.length, maxItems: ids.length }) } : node;
  });

/** Finds what an id of a reply stands for, and records one that the prompt did not have. */
export function idReader<Item extends { id: string }>({ detector }: LlmContext, what: string, shown: readonly Item[]) {
  return (id: string): Item | undefined => {
    const item = shown.find((own) => own.id === id.trim().toUpperCase());
    if (!item)
      detector.record(
        "unknown_citation",
        `${what}: the model cited ${JSON.stringify(id.slice(0, 40))}, which it was not shown.`,
        "ignored the id",
      );
    return item;
  };
}

/** The local engine's work on what a reply passed over. */
export function forSkipped<Result>(context: LlmContext, what: string, count: number, local: () => Promise<Result>) {
  const failure = new ModelFailure("chat-incomplete", `The model gave no usable answer for ${count} of the items.`);
  return context.orLocal(what, () => Promise.reject(failure), local);
}

/**
 * One result for each item, in order: from the model's first answer under its id, or else from the local engine. Where a
 * list stops early, the rest is asked for once more.
 */
export async function askOfEach<Item extends object, Schema extends TSchema, Answer extends { id: string }, Result>(
  context: LlmContext,
  items: readonly Item[],
  question: Omit<Question<Item, Schema>, "view"> & {
    letter: string;
    view(items: readonly (Item & { id: string })[]): object;
    answers(reply: Static<Schema>): Answer[];
    /** Undefined for an answer that is of no use. */
    read(answer: Answer, item: Item): Result | undefined;
    local(items: Item[]): Promise<Result[]>;
  },
  isRest = false,
): Promise<Result[]> {
  const { letter, what, local } = question;
  const batches = await askInBatches(context, items, {
    ...question,
    schemaFor: (own) =>
      guidedToIds(
        question.schema,
        withIds(letter, own).map(({ id }) => id),
      ),
    view: (own) => question.view(withIds(letter, own)),
    async read(reply, own) {
      const shown = withIds(letter, own);
      const itemOf = idReader(context, what, shown);
      const answers = question.answers(reply).map((answer) => ({ answer, item: itemOf(answer.id) }));
      const results = shown.map((item) => {
        const answer = answers.find((given) => given.item === item)?.answer;
        return answer && question.read(answer, item);
      });
      const reached = Math.max(0, ...answers.map(({ item }) => (item ? shown.indexOf(item) + 1 : 0)));
      if (!isRest && reached > 0 && reached < own.length)
        results.splice(reached, own.length, ...(await askOfEach(context, own.slice(reached), question, true)));
      const skipped = own.filter((_, index) => results[index] === undefined);
      const standIns = skipped.length > 0 ? await forSkipped(context, what, skipped.length, () => local(skipped)) : [];
      return results.flatMap((result) => (result === undefined ? standIns.splice(0, 1) : [result]));
    },
  });
  return batches.flat(1) as Result[];
}
