import type { Settings } from "../../../schemas/settings.js";
import { rankBy } from "../../platform/lists.js";
import { detectLanguage } from "../../text/language.js";
import { bestSentenceWeight, bestWindow } from "./best-window.js";
import { rivalsIn, settleRivals } from "./close-calls.js";
import { embeddedText, type Hit } from "./hit.js";
import type { Library } from "./library.js";

const RERANK_DEPTH = 20;
const SENTENCE_WEIGHT = 0.45;
/** A logit is flattened by this much before it becomes a share, or all good passages would score 1. */
const LOGIT_SCALE = 2;

export const rerankDepth = ({ retrieval }: Settings) => retrieval.rerank_depth ?? RERANK_DEPTH;

/** Whoever sets a depth or names a reranker wants that many passages read whole, and by that model. */
export const asksForAll = ({ retrieval, models }: Settings) =>
  retrieval.rerank_depth !== undefined || models.reranker !== undefined;

/** The hits that the cross-encoder can read. The default one knows only English. */
function readableOf({ runtime, notify }: Library, query: string, hits: readonly Hit[]): Hit[] {
  const { no_models, models } = runtime.settings;
  if (no_models) return [];
  const english = detectLanguage(query) === "en";
  const readable = hits.filter(({ found }) => models.reranker || (english && found.language === "en"));
  if (readable.length === 0 && hits.length > 0)
    notify("The cross-encoder knows only English, and is skipped. The setting models.reranker can name another.");
  return readable;
}

/** Empty if the cross-encoder fails. */
async function logitsOf({ reranker }: Library, query: string, hits: readonly Hit[], textOf: (hit: Hit) => string) {
  const logits = hits.length > 0 ? await reranker.scores(query, hits.map(textOf)) : undefined;
  return new Map(logits ? hits.map((hit, index) => [hit, logits[index] ?? 0]) : []);
}

/** The cross-encoder's verdict on each hit, from 0 to 1. Where it has none, the best sentence stands in. */
async function secondScores(library: Library, query: string, hits: readonly Hit[], readable: readonly Hit[]) {
  const [logits, weights] = await Promise.all([
    logitsOf(library, query, readable, ({ found }) => embeddedText(found)),
    library.store.termWeights(query),
  ]);
  const sentences = logits.size === hits.length ? [] : hits.map(({ found }) => bestSentenceWeight(found, weights));
  const most = Math.max(0, ...sentences) || 1;
  return hits.map((hit, index) => {
    const logit = logits.get(hit) ?? null;
    const standIn = (1 - SENTENCE_WEIGHT) * hit.score + (SENTENCE_WEIGHT * (sentences[index] ?? 0)) / most;
    return { logit, score: logit === null ? standIn : 1 / (1 + Math.exp(-logit / LOGIT_SCALE)) };
  });
}

/** Reading takes nearly all of a search's time, and seldom overturns a clear lead. */
async function rerankRivals(library: Library, query: string, hits: readonly Hit[], readable: readonly Hit[]) {
  const rivals = rivalsIn(hits).filter((hit) => readable.includes(hit));
  if (rivals.length < 2) return [...hits];
  const weights = await library.store.termWeights(query);
  return settleRivals(hits, await logitsOf(library, query, rivals, ({ found }) => bestWindow(found, weights)));
}

/**
 * Has the cross-encoder settle a close call at the top of a fused ranking. With `all`, or where it can read nothing, the
 * whole head gets a second score, which counts half, and the rest keeps its order, below.
 */
export async function rerankHits(library: Library, query: string, hits: readonly Hit[], all: boolean): Promise<Hit[]> {
  const head = hits.slice(0, rerankDepth(library.runtime.settings));
  const readable = readableOf(library, query, head);
  if (!all && readable.length > 0) return rerankRivals(library, query, hits, readable);
  const seconds = await secondScores(library, query, head, readable);
  const rescored = hits.map((hit, index) => {
    const { score = 0, logit = null } = seconds[index] ?? {};
    return { ...hit, score: (hit.score + score) / 2, scores: { ...hit.scores, rerank: logit } };
  });
  return rankBy(rescored, ({ score }) => score);
}
