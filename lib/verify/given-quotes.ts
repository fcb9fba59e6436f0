import type { Extractor } from "../engines/engine.js";
import { areOpposed, overlap } from "../engines/local/comparison.js";
import { has } from "../engines/local/cues.js";
import { reportsFinding } from "../engines/local/evidence-kind.js";
import { similarities } from "../engines/local/relevance.js";
import { type SourceLookup, sentencesIn, surroundingsOf } from "../engines/local/surroundings.js";
import { type Excerpt, excerptKey } from "../evidence/judgement.js";
import { groupBy, rankBy, unique, uniqueBy } from "../lists.js";
import type { LocalModels } from "../models/ports.js";
import { lengthInWords } from "../text/terms.js";

/** The result is often a few sentences from the passage that names the subject, so the best passages are read around. */
const AROUND = { passages: 3, characters: 1200 };
const QUOTE_WORDS = { least: 3, most: 120 };
const EMBEDDED = 14;
const LEAST = { words: 0.15, similarity: 0.4 };
const WEIGHT = { words: 0.5, sourceRank: 0.2, finding: 0.05, contrary: 0.1 };
/** A sentence that scores this far under the best is about something else. */
const MARGIN = 0.35;
const FROM_ONE_SOURCE = { best: 4, other: 2 };
const NOTICES = { most: 3, words: 0.4, sentences: 3 };

type Request = Parameters<Extractor["quotes"]>[0];

function sentencesOf(lookup: SourceLookup, { passages, claim }: Request) {
  const around = passages.slice(0, AROUND.passages).map(({ sourceId, start, end }) => {
    return { sourceId, start: Math.max(0, start - AROUND.characters), end: end + AROUND.characters };
  });
  const ranks = new Map(unique(passages.map(({ sourceId }) => sourceId)).map((id, rank) => [id, rank]));
  return uniqueBy(sentencesIn(lookup, [...passages, ...around]), excerptKey)
    .filter(({ text }) => lengthInWords(text) >= QUOTE_WORDS.least && lengthInWords(text) <= QUOTE_WORDS.most)
    .filter(({ sourceId, start }) => !/# $/.test(lookup(sourceId).text.slice(Math.max(0, start - 2), start)))
    .map(({ text, ...quote }) => {
      const prior = WEIGHT.sourceRank / (1 + (ranks.get(quote.sourceId) ?? 0));
      return { quote, text, words: overlap(claim.statement, text), prior };
    });
}

/** A retraction often names the study and not its subject, which the sentences around it then do. */
function isNotice(lookup: SourceLookup, statement: string, { quote, text }: { quote: Excerpt; text: string }): boolean {
  if (!has("retraction", text)) return false;
  const { before, after, source } = surroundingsOf(lookup, quote);
  const nearby = [source.title, ...before.slice(0, NOTICES.sentences), text, ...after.slice(0, NOTICES.sentences)];
  return overlap(statement, nearby.join(" ")) >= NOTICES.words;
}

const isContrary = (statement: string, text: string) =>
  areOpposed(statement, text) || has("qualifier", text) || has("reversal", text) || has("debunk", text);

/** The few sentences most worth judging against a given claim. `passages` come best first. */
export async function chooseGivenQuotes(
  lookup: SourceLookup,
  models: LocalModels | undefined,
  request: Request,
): Promise<Excerpt[]> {
  const { claim, judged, limit, sceptical } = request;
  const { statement } = claim;
  const done = new Set(judged.map(excerptKey));
  const sentences = sentencesOf(lookup, request);
  const shortlist = rankBy(
    sentences.filter(({ words }) => words >= LEAST.words),
    ({ words, prior }) => words + prior,
  ).slice(0, EMBEDDED + done.size);
  const near = await similarities(
    models,
    statement,
    shortlist.map(({ text }) => text),
  );
  const scored = shortlist.flatMap(({ quote, text, words, prior }, index) => {
    const similarity = near[index] ?? 0;
    const cues =
      WEIGHT.finding * Number(reportsFinding(text)) +
      WEIGHT.contrary * Number(sceptical && isContrary(statement, text));
    return similarity < LEAST.similarity
      ? []
      : [{ quote, text, score: similarity + WEIGHT.words * words + prior + cues }];
  });
  // Quotes already judged keep their places, so that a second reading goes no deeper into the same source.
  const ranked = rankBy(scored, ({ score }) => score);
  const best = ranked[0]?.score ?? 0;
  const spread = new Set(
    [...groupBy(ranked, ({ quote }) => quote.sourceId).values()].flatMap((own, index) =>
      own.slice(0, FROM_ONE_SOURCE[index === 0 ? "best" : "other"]),
    ),
  );
  const isNew = ({ quote }: { quote: Excerpt }) => !done.has(excerptKey(quote));
  const chosen = ranked.filter((item) => spread.has(item) && item.score >= best - MARGIN && isNew(item));
  const notices = sentences.filter((item) => isNew(item) && isNotice(lookup, statement, item));
  return uniqueBy(
    [...notices.slice(0, NOTICES.most), ...chosen.slice(0, limit)].map(({ quote }) => quote),
    excerptKey,
  );
}
