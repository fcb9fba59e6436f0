import { groupBy, uniqueBy } from "../../platform/lists.js";
import { type Excerpt, excerptKey, widened } from "../../rules/evidence/judgement.js";
import { memoised } from "../../text/memo.js";
import { lengthInWords } from "../../text/terms.js";
import { mentions, type Subject } from "../passages/subject.js";
import { type SourceLookup, sentencesIn, surroundingsOf } from "../passages/surroundings.js";

/** How far a reader looks around a passage for more on its subject. Most articles fit whole. */
const REACH = 12_000;
const SENTENCES_AFTER_MENTION = 3;
const QUOTE_WORDS = { least: 3, most: 90 };

const isQuotable = memoised((text) => {
  const words = /[.!。！]\W{0,2}$/.test(text) ? lengthInWords(text) : 0;
  return words >= QUOTE_WORDS.least && words <= QUOTE_WORDS.most;
});

/**
 * The sentences of the passages, and those around them that name one of the subjects or follow one that does: a search
 * finds the paragraph with the name, and the result is often in the next, as "the device".
 */
export function candidateSentences(lookup: SourceLookup, passages: readonly Excerpt[], subjects: readonly Subject[]) {
  const stretches = subjects.length > 0 ? passages.map((passage) => widened(passage, REACH)) : [];
  let last = { sourceId: "", distance: 0 };
  const around = uniqueBy(sentencesIn(lookup, stretches), excerptKey).filter(({ sourceId, text }) => {
    const named = subjects.some((subject) => mentions(subject, text) === "full");
    last = named ? { sourceId, distance: 0 } : { ...last, distance: last.distance + 1 };
    return last.sourceId === sourceId && last.distance <= SENTENCES_AFTER_MENTION;
  });
  return uniqueBy([...sentencesIn(lookup, passages), ...around], excerptKey)
    .filter(({ text }) => isQuotable(text))
    .map(({ text: _text, ...quote }) => ({ quote, surroundings: surroundingsOf(lookup, quote) }));
}

/** In their order, the first few of each source. */
export function fewOfEachSource<Item extends { quote: Excerpt }>(ranked: readonly Item[], most: number): Item[] {
  const kept = new Set(
    [...groupBy(ranked, ({ quote }) => quote.sourceId).values()].flatMap((own) => own.slice(0, most)),
  );
  return ranked.filter((item) => kept.has(item));
}
