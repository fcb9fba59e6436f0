import type { Entailer } from "../../models/roles/entailer.js";
import { unique } from "../../platform/lists.js";
import type { Excerpt } from "../../rules/evidence/judgement.js";
import { byCodePoints } from "../../text/code-points.js";
import type { SourceLookup } from "../passages/surroundings.js";
import type { BriefClaim } from "../roles/engine.js";
import { groundsFor } from "./check-meaning.js";
import { creditedParts } from "./credits.js";

type Quote = BriefClaim["quotes"][number];

/** The places in `quotes` of those that bear a report's sentence out. Null when there is no model to judge it. */
export type SentenceCheck = (request: {
  sentence: string;
  question: string;
  quotes: Quote[];
}) => Promise<number[] | null>;

function excerptOf({ sourceId, locator }: Quote, lookup: SourceLookup): Excerpt {
  const text = byCodePoints(lookup(sourceId).text);
  return { sourceId, start: text.slice(0, locator.char_start).length, end: text.slice(0, locator.char_end).length };
}

/** What a sentence puts in a source's mouth must be borne out by that source's quotes. */
export function sentenceCheck(
  lookup: SourceLookup,
  entailerFor: (words: string) => Promise<Entailer | undefined>,
): SentenceCheck {
  return async ({ sentence, question, quotes }) => {
    const entailer = await entailerFor(sentence);
    if (!entailer) return null;
    const placed = quotes.map((quote, at) => ({ ...quote, at, excerpt: excerptOf(quote, lookup) }));
    const bearingOn = async (words: string, open: typeof placed) => {
      const passages = open.map(({ excerpt }) => excerpt);
      const grounds = await groundsFor(words, passages, { lookup, entailer, question });
      return open.flatMap(({ at, excerpt: { sourceId, start, end } }) =>
        grounds.some(({ sentence: one }) => one.sourceId === sourceId && one.start < end && start < one.end) ? at : [],
      );
    };
    const parts = creditedParts(sentence, placed);
    const each = await Promise.all(
      parts.map(({ words, credited }) => bearingOn(words, credited.length > 0 ? credited : placed)),
    );
    if (each.every((own) => own.length > 0)) return unique(each.flat());
    // A quote that names its own speaker bears out the sentence whole, credit and all.
    const speaking = placed.filter(({ origin }) => origin && sentence.includes(origin));
    return speaking.length > 0 ? bearingOn(sentence, speaking) : [];
  };
}
