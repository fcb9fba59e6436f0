import { sum } from "../../platform/lists.js";
import { cutSentences } from "../../text/sentences.js";
import { indexTerms } from "../ranking/terms.js";
import { embeddedText } from "./hit.js";
import type { FoundChunk } from "./store/library-store.js";

type Words = Pick<FoundChunk, "context" | "text">;
type Weights = ReadonlyMap<string, number>;

const WINDOW_CHARACTERS = 400;

const weightOf = (terms: readonly string[], weights: Weights) =>
  sum([...new Set(terms)].map((term) => weights.get(term) ?? 0));

/** Each sentence with the query's terms that it holds, the title's among them. */
function matchedSentences({ context, text }: Words, weights: Weights) {
  const matches = (words: string) => indexTerms(words).filter((term) => weights.has(term));
  const given = matches(context);
  return cutSentences(text).map((sentence) => {
    const terms = [...given, ...matches(sentence.text)];
    return { ...sentence, terms, weight: weightOf(terms, weights) };
  });
}

/** The most weight of query terms that one sentence holds. Words that meet say more than scattered ones. */
export const bestSentenceWeight = (chunk: Words, weights: Weights) =>
  Math.max(0, ...matchedSentences(chunk, weights).map(({ weight }) => weight));

/** A chunk's title and the few sentences that hold most of the query. With none of its words, that is the whole chunk. */
export function bestWindow(chunk: Words, weights: Weights): string {
  const sentences = matchedSentences(chunk, weights);
  let best = { merit: 0, text: chunk.text };
  for (const [at, { start }] of sentences.entries()) {
    const after = sentences.findIndex(({ end }, index) => index > at && end - start > WINDOW_CHARACTERS);
    const held = sentences.slice(at, after < 0 ? undefined : after);
    const terms = held.flatMap((sentence) => sentence.terms);
    const merit = weightOf(terms, weights) + Math.max(...held.map(({ weight }) => weight));
    if (merit > best.merit) best = { merit, text: chunk.text.slice(start, held.at(-1)?.end) };
  }
  return embeddedText({ context: chunk.context, text: best.text });
}
