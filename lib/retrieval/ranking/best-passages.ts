import type { Document } from "../../documents/metadata/document.js";
import { rankBy, uniqueBy } from "../../platform/lists.js";
import { languageOf } from "../../text/language.js";
import type { Passage } from "../search/source.js";
import { spreadOverDocuments } from "./fusion.js";
import { keywordScores, keywordSegment } from "./keyword-scan.js";
import { splitPassages } from "./passages.js";
import { type RankingModels, rerankBest, rescoreByVectors } from "./ranking.js";
import { openSegment, packSegment, SEGMENT_CAPACITY } from "./segment.js";
import { type EntryContent, entryContent } from "./segment-entry.js";

const RESCORED_PASSAGES = 40;

type Cut = Passage & { text: string; english: boolean; content: EntryContent };

/** Searches return the same documents again and again, and cutting them costs more than scoring them. */
const cuts = new WeakMap<Document, Map<string, Cut[]>>();

function cut({ document, start, end }: Passage): Cut[] {
  const ofDocument = cuts.get(document) ?? new Map<string, Cut[]>();
  const known = ofDocument.get(`${start} ${end}`);
  if (known) return known;
  const english = languageOf(document) === "en";
  const passages = splitPassages(document.text.slice(start, end)).map((span) => {
    const [from, to] = [start + span.start, start + span.end];
    const text = document.text.slice(from, to);
    const content = entryContent({ context: document.title ?? "", text });
    return { document, start: from, end: to, text, english, content };
  });
  cuts.set(document, ofDocument.set(`${start} ${end}`, passages));
  return passages;
}

/** BM25 of each passage among the others. */
function scoresAmong(passages: readonly Cut[], query: string): Float32Array {
  const segments = Array.from({ length: Math.ceil(passages.length / SEGMENT_CAPACITY) }, (_, index) => {
    const own = passages.slice(index * SEGMENT_CAPACITY, (index + 1) * SEGMENT_CAPACITY);
    const packed = packSegment(own.map(({ content }) => ({ chunk: 0, document: 0, ...content })));
    return keywordSegment(openSegment(packed.buffer));
  });
  return keywordScores(segments, query);
}

/** Cuts long stretches that a search found into passages of a few sentences, and gives the best of those. */
export async function bestPassages(
  stretches: readonly Passage[],
  { query, limit }: { query: string; limit: number },
  models: RankingModels,
): Promise<Passage[]> {
  const passages = uniqueBy(
    stretches.flatMap(cut),
    ({ document, start }) => `${document.location} ${document.sha256} ${start}`,
  );
  const scores = scoresAmong(passages, query);
  const candidates = passages.map((passage, position) => ({ ...passage, position, score: scores[position] ?? 0 }));
  const byKeywords = rankBy(candidates, ({ score }) => score);
  const pool = spreadOverDocuments(byKeywords, Math.max(RESCORED_PASSAGES, Math.ceil(1.5 * limit)));
  const best = await rerankBest(query, spreadOverDocuments(await rescoreByVectors(query, pool, models), limit), models);
  return best.map(({ document, start, end }) => ({ document, start, end }));
}
