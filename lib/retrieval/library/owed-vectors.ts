import PQueue from "p-queue";
import { groupBy, inBatches, sum, uniqueBy } from "../../platform/lists.js";
import { familyIn, type SpaceEmbedder } from "./embedders.js";
import { embeddedText } from "./hit.js";
import type { Library } from "./library.js";
import type { StoredDocument } from "./store/library-store.js";

// A document is stored without vectors, and that is all the record there is of the debt, so no crash can lose it.

const TEXTS_A_CALL = 100;
const CALLS_AT_ONCE = 3;
/** Documents get their vectors in groups of about this many chunks, since each group rewrites two segments. */
const GROUP_CHUNKS = 2 * TEXTS_A_CALL * CALLS_AT_ONCE;

/** The documents that have no vectors, or those of a replaced model. Nothing is owed under --no-models. */
export async function owedDocuments({ store, embedders, runtime }: Library): Promise<StoredDocument[]> {
  if (runtime.settings.no_models) return [];
  const current = (await embedders.recorded()).map(([, { space }]) => space);
  const isOwed = (space: string | null) => space === null || !current.includes(space);
  return [...(await store.spaces()).keys()].some(isOwed) ? store.documentsOutside(current) : [];
}

function groupsOf(documents: readonly StoredDocument[]): StoredDocument[][] {
  const groups: StoredDocument[][] = [];
  let size = GROUP_CHUNKS;
  for (const document of documents) {
    if (size + document.chunks > GROUP_CHUNKS) size = 0;
    if (size === 0) groups.push([]);
    groups.at(-1)?.push(document);
    size += document.chunks;
  }
  return groups;
}

/** Chunks that are gone or have their vector, as from another process, cost nothing. */
async function embedChunks({ store, runtime }: Library, embedder: SpaceEmbedder, numbers: number[]): Promise<void> {
  runtime.signal.throwIfAborted();
  const chunks = uniqueBy(await store.chunks(numbers), ({ key }) => key);
  const known = await store.vectors(
    embedder.space,
    chunks.map(({ key }) => key),
  );
  const missing = chunks.filter(({ key }) => !known.has(key));
  if (missing.length === 0) return;
  const vectors = await embedder.embed(missing.map(embeddedText));
  const made = missing.flatMap(({ chunk, key }, at) => (vectors[at] ? { chunk, key, vector: vectors[at] } : []));
  await store.putVectors(embedder.space, made);
}

/** Makes the vectors of stored documents. Each call to the model is saved, so the next try goes on from there. */
export async function embedDocuments(
  library: Library,
  documents: readonly StoredDocument[],
  onProgress?: (share: number) => void,
): Promise<void> {
  const { store, embedders } = library;
  const total = sum(documents.map(({ chunks }) => chunks));
  const calls = new PQueue({ concurrency: CALLS_AT_ONCE });
  let done = 0;
  if (total > 0) onProgress?.(0);
  for (const [family, own] of groupBy(documents, ({ language }) => familyIn(language))) {
    const embedder = await embedders.of(family);
    if (!embedder) return;
    for (const group of groupsOf(own)) {
      const numbers: number[][] = [];
      for (const { id } of group) numbers.push(await store.chunkNumbers({ id }));
      const embedding = inBatches(numbers.flat(), TEXTS_A_CALL).map((batch) => async () => {
        await embedChunks(library, embedder, batch).catch((error: unknown) => {
          calls.clear();
          throw error;
        });
        done += batch.length;
        onProgress?.(Math.min(1, done / total));
      });
      // After a failure too, nothing is left to write to a closed store.
      await calls.addAll(embedding).finally(() => calls.onIdle());
      await store.attachVectors(
        embedder.space,
        group.map(({ id }) => id),
      );
    }
  }
}
