/** No one document takes more than this share of a list while others match. */
const DOCUMENT_SHARE = 1 / 3;

/** The scale on which these values run from 0 to 1. Values that are all the same become 1. */
export function minMax(values: readonly number[]): (value: number) => number {
  const low = values.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const high = values.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  return (value) => (high > low ? (value - low) / (high - low) : 1);
}

export function zScores(values: readonly number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return values.map((value) => (deviation > 1e-9 ? (value - mean) / deviation : 0));
}

/** The best `limit` of a ranking, in its order. A document exceeds its share only to fill places that no other wants. */
export function spreadOverDocuments<Item extends { document: unknown }>(
  ranking: Iterable<Item>,
  limit: number,
): Item[] {
  const share = Math.max(1, Math.floor(limit * DOCUMENT_SHARE));
  const counts = new Map<unknown, number>();
  const read: Item[] = [];
  const withinShare: Item[] = [];
  const beyondShare: Item[] = [];
  for (const item of ranking) {
    if (withinShare.length >= limit) break;
    read.push(item);
    const count = (counts.get(item.document) ?? 0) + 1;
    counts.set(item.document, count);
    (count <= share ? withinShare : beyondShare).push(item);
  }
  const chosen = new Set([...withinShare, ...beyondShare].slice(0, limit));
  return read.filter((item) => chosen.has(item));
}
