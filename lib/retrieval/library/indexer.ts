import { setImmediate as nextTurn } from "node:timers/promises";
import type { ChunkingSettings } from "../../../schemas/settings/library.js";
import type { Document } from "../../documents/metadata/document.js";
import { sha256 } from "../../platform/hash.js";
import { groupBy, sum } from "../../platform/lists.js";
import { codePointsIn } from "../../text/code-points.js";
import { familyOf } from "./embedders.js";
import { embeddedText } from "./hit.js";
import type { Library } from "./library.js";
import type { Chunk, DocumentFields, FinishedFile, IndexedDocument } from "./store/library-store.js";
import { chunkByTokens } from "./token-chunks.js";

interface Waiting extends Omit<IndexedDocument, "space" | "vectors"> {
  /** Its share of the whole job. */
  weight: number;
}

interface Progress {
  /** What the weights of the whole job add up to. */
  total: number;
  /** From 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
}

/** Each batch rewrites the segment that is being filled, so a smaller one costs more. */
const BATCH = { chunks: 1000, files: 200, bytes: 32 * 1024 * 1024 };

export const recipeOf = (fields: DocumentFields, { size_tokens, overlap_tokens }: ChunkingSettings) =>
  sha256(JSON.stringify([fields, size_tokens, overlap_tokens]));

function chunksOf({ text: whole, title }: Document, chunking: ChunkingSettings): Chunk[] {
  let previous = 0;
  let charStart = 0;
  return chunkByTokens(whole, chunking).map(({ start, end, heading }) => {
    charStart += codePointsIn(whole.slice(previous, start));
    previous = start;
    const text = whole.slice(start, end);
    const context = [...new Set([title, heading])].filter((line) => line && !text.startsWith(`${line}\n`)).join("\n");
    return { start, end, charStart, heading, context, text, key: sha256(embeddedText({ context, text })) };
  });
}

/** Chunks and stores whole documents in batches, with no model. Keywords find them from then on. */
export class Indexer {
  private documents: Waiting[] = [];
  private files: FinishedFile[] = [];
  private done = 0;

  constructor(
    private readonly library: Library,
    private readonly progress: Progress,
  ) {}

  /** When it ends, all that `work` has added is stored. */
  async run(work: () => Promise<unknown>): Promise<void> {
    await work();
    if (this.documents.length + this.files.length > 0) await this.send();
  }

  advance(weight: number): void {
    this.done += weight;
    this.progress.onProgress?.(Math.min(1, this.done / this.progress.total));
  }

  async add(given: Pick<IndexedDocument, "id" | "path" | "document" | "replaces">, weight: number): Promise<void> {
    const { document } = given;
    const { runtime } = this.library;
    const { chunking } = runtime.settings;
    runtime.signal.throwIfAborted();
    const { text, ...fields } = document;
    const recipe = recipeOf(fields, chunking);
    this.documents.push({ ...given, recipe, chunks: chunksOf(document, chunking), weight });
    if (sum(this.documents.map(({ chunks }) => chunks.length)) >= BATCH.chunks) await this.send();
  }

  /** The file is completed together with the last of its documents. */
  async finish(file: FinishedFile): Promise<void> {
    this.files.push(file);
    const bytes = sum(this.files.map(({ content }) => content.length));
    if (this.files.length >= BATCH.files || bytes >= BATCH.bytes) await this.send();
  }

  private async send(): Promise<void> {
    const { documents, files } = this;
    this.documents = [];
    this.files = [];
    await this.library.store.commit(await this.withKnownVectors(documents), files);
    this.advance(sum(documents.map(({ weight }) => weight)));
    // SQLite answers at once, and so would leave no turn for a signal or a message.
    await nextTurn();
  }

  /** A document that was only moved or dated anew keeps its vectors. Any other is owed them. */
  private async withKnownVectors(documents: readonly Waiting[]): Promise<IndexedDocument[]> {
    const { store } = this.library;
    const recorded = await store.embedders();
    const indexed: IndexedDocument[] = [];
    for (const [space, own] of groupBy(documents, ({ document }) => recorded[familyOf(document.text)]?.space)) {
      const keys = own.flatMap(({ chunks }) => chunks.map(({ key }) => key));
      const known = space ? await store.vectors(space, keys) : new Map<string, Float32Array>();
      for (const document of own) {
        const found = document.chunks.map(({ key }) => [key, known.get(key)] as const);
        const isWhole = found.every((pair): pair is [string, Float32Array] => !!pair[1]);
        const vectors = new Map(isWhole ? found : []);
        indexed.push({ ...document, space: (isWhole && space) || null, vectors });
      }
    }
    return indexed;
  }
}
