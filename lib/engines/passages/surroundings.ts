import type { Version } from "../../../schemas/common/fields.js";
import { countWhile } from "../../platform/lists.js";
import type { Excerpt } from "../../rules/evidence/judgement.js";
import { memoised, perObject } from "../../text/memo.js";
import { type Span, splitSentences, type TextSpan } from "../../text/sentences.js";
import { oneLine } from "../../text/terms.js";
import { withoutUnticked } from "../../text/tick-boxes.js";

const SENTENCES_BEFORE = 30;
const SENTENCES_AFTER = 6;

export interface ReadableSource {
  text: string;
  title: string | null;
  url: string | null;
  location?: string;
  publisher?: string | null;
  published_at?: string | null;
  tier?: string;
  doi?: string | null;
  doc_id?: string;
  version?: Version;
}

export type SourceLookup = (sourceId: string) => ReadableSource;

/** A quote with what a reader would have in mind on reaching it. */
export interface Surroundings {
  text: string;
  /** Nearest first. */
  before: string[];
  after: string[];
  /** Where the sentence before starts, and where the next one ends. */
  previousStart: number;
  nextEnd: number;
  source: ReadableSource;
}

const plain = (markdown: string) =>
  oneLine(markdown.replace(/!?\[([^\]\n]*)\]\([^)\s]*\)/g, "$1").replace(/\*\*|__|`|[☑☒](?= ?[\p{L}\p{N}])/gu, ""));

const saidText = perObject(({ text }: ReadableSource) => withoutUnticked(text));
const saidIn = (source: ReadableSource, { start, end }: Span) => plain(saidText(source).slice(start, end));

export const sentencesOf = perObject((source: ReadableSource): TextSpan[] =>
  splitSentences(source.text).map((span) => ({ ...span, text: saidIn(source, span) })),
);

/** What a quote says, on one line and without markup. */
export const textOf = (lookup: SourceLookup, quote: Excerpt) => saidIn(lookup(quote.sourceId), quote);

const searchOf = perObject(({ text }: ReadableSource) => memoised((phrase) => text.toLowerCase().includes(phrase)));

/** Whether the text has a lower-case phrase in any case. Each sentence of a long source asks the same. */
export const sourceHolds = (source: ReadableSource, phrase: string): boolean => searchOf(source)(phrase);

/** The index of the first sentence that ends after a position. */
const indexAt = (sentences: readonly Span[], position: number) => countWhile(sentences, ({ end }) => end <= position);

export function surroundingsOf(lookup: SourceLookup, { sourceId, start, end }: Excerpt): Surroundings {
  const source = lookup(sourceId);
  const sentences = sentencesOf(source);
  const [first, last] = [indexAt(sentences, start), indexAt(sentences, end - 1)];
  const texts = (from: number, to: number) => sentences.slice(Math.max(0, from), to).map(({ text }) => text);
  const own = sentences[first];
  return {
    text: own?.start === start && own.end === end ? own.text : saidIn(source, { start, end }),
    before: texts(first - SENTENCES_BEFORE, first).reverse(),
    after: texts(last + 1, last + 1 + SENTENCES_AFTER),
    previousStart: sentences[first - 1]?.start ?? start,
    nextEnd: sentences[last + 1]?.end ?? end,
    source,
  };
}

/** Each sentence of the passages, as a quote. */
export function sentencesIn(lookup: SourceLookup, passages: readonly Excerpt[]): (Excerpt & { text: string })[] {
  return passages.flatMap(({ sourceId, start, end }) => {
    const sentences = sentencesOf(lookup(sourceId));
    return sentences
      .slice(indexAt(sentences, start), indexAt(sentences, end - 1) + 1)
      .map((span) => ({ sourceId, ...span }));
  });
}
