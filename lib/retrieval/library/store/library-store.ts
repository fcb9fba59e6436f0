import type { Document } from "../../../documents/metadata/document.js";
import type { ModelFamily } from "../../../models/catalogue/ports.js";
import type { Language } from "../../../text/language.js";
import type { SearchFilters } from "../../search/source.js";

export interface Failure {
  code: string;
  message: string;
  hint: string;
}

/** A file or folder that was added, and that `sync` follows. */
export interface Root {
  path: string;
  tags: string[];
}

export interface StoredFile {
  /** Absolute, or an `uploadPath`. */
  path: string;
  /** For people, and free of absolute paths. */
  location: string;
  tags: string[];
  status: "queued" | "processing" | "completed" | "failed" | "removed" | "duplicate";
  /** Of the kept original. Null until the file is completed or found to be a duplicate, unless it is an upload. */
  sha256: string | null;
  bytes: number | null;
  modifiedMs: number | null;
  /** Why it was not read the last time. What was read of it before stands. */
  failure: Failure | null;
  addedAt: string;
  /** In a shared library, the machine that it was added on, if that is another. Its path means nothing here. */
  elsewhere?: string;
  /** In a shared library, how far an upload has got, from 0 to 1. */
  progress?: number;
}

export interface ReadDocument extends Document {
  /** Of the reader that made the text. Absent, it is 1. */
  readingVersion?: number;
  /** On a file's first document: what was not read of the file. */
  leftOut?: string[];
}

export type DocumentFields = Omit<ReadDocument, "text">;

export interface StoredDocument {
  id: string;
  path: string;
  fields: DocumentFields;
  language: Language;
  characters: number;
  chunks: number;
  /** The embedder whose vectors it has, if any. */
  space: string | null;
  /** A hash of all that its chunks and vectors were made from. */
  recipe: string;
}

export interface Chunk {
  /** In UTF-16 code units of the document's text. */
  start: number;
  end: number;
  /** The same start in code points, as locators count. */
  charStart: number;
  heading: string | null;
  /** The title and heading, which are searched with the text. */
  context: string;
  text: string;
  /** The SHA-256 of what is embedded. */
  key: string;
}

export interface IndexedDocument extends Pick<StoredDocument, "id" | "path" | "space" | "recipe"> {
  document: ReadDocument;
  /** For one made from the stored text: it is taken only while the stored document still has this recipe. */
  replaces?: string | undefined;
  chunks: Chunk[];
  /** By chunk key. Empty when `space` is null. */
  vectors: ReadonlyMap<string, Float32Array>;
}

/** A file whose documents are all stored. Any other that it once held goes. */
export interface FinishedFile {
  path: string;
  content: Buffer;
  sha256: string;
  modifiedMs: number;
  documentIds: string[];
  /**
   * For a file that has only grown, the hash of what it was. `content` and `documentIds` are then only what is new, and
   * all else stays. It is passed by if the library has read other bytes there meanwhile.
   */
  grownFrom?: string;
}

/** What is known of a file's documents without reading them all. */
export interface Holdings {
  count: number;
  first: StoredDocument | undefined;
}

export interface EmbedderRecord {
  /** As the `models.embedder` setting gives it, with a folder made absolute. */
  choice: string;
  /** The model and its revision. Only vectors of one space can be compared. */
  space: string;
}

export interface DocumentFilter extends Partial<SearchFilters> {
  /** A document must have them all. */
  tags?: readonly string[] | undefined;
}

export interface CandidateQuery {
  keywords: string | undefined;
  /** The query's vector in each space to search. */
  vectors: ReadonlyMap<string, Float32Array>;
  /** How many of the best by each measure. */
  depth: number;
  filter?: DocumentFilter | undefined;
}

export interface ChunkCandidate {
  chunk: number;
  /** BM25, and 0 with no query term. */
  keyword: number;
  /** Null where the query has no vector in the chunk's space. */
  cosine: number | null;
  space: string | null;
}

export interface FoundChunk extends Chunk {
  chunk: number;
  position: number;
  documentId: string;
  language: Language;
  fields: DocumentFields;
  file: StoredFile;
}

export type ChunkVector = Pick<FoundChunk, "chunk" | "key"> & { vector: Float32Array };

/** What a library keeps. Every call is atomic, and any number of processes may share one store. */
export interface LibraryStore {
  embedders(): Promise<Partial<Record<ModelFamily, EmbedderRecord>>>;
  /** Keeps an earlier record unless told to replace it, and gives the one that stands. */
  recordEmbedder(family: ModelFamily, record: EmbedderRecord, replace: boolean): Promise<EmbedderRecord>;
  /** Those that were added on this machine. */
  roots(): Promise<Root[]>;
  addRoot(root: Root): Promise<void>;

  /** It changes with every write. */
  revision(): Promise<string>;
  files(): Promise<StoredFile[]>;
  /** Writes the files that `change` makes of all those known, or of those at `paths`. Their documents stay. */
  changeFiles(change: (known: StoredFile[]) => StoredFile[], paths?: readonly string[]): Promise<void>;
  /** New files are queued, and known ones gain the tags. `restore` brings back what was removed from them. */
  queueFiles(files: readonly Pick<StoredFile, "path" | "location" | "tags">[], restore: boolean): Promise<void>;
  startFile(path: string): Promise<void>;
  /** Only a shared library keeps it, for the other servers. It leaves `revision` as it is. */
  noteProgress?(path: string, share: number): Promise<void>;
  /** These four take a file's documents out. A removed file and its copies are remembered, so that `sync` leaves them. */
  failFile(path: string, failure: Failure): Promise<void>;
  markDuplicate(path: string, sha256: string): Promise<void>;
  removeFile(path: string): Promise<void>;
  forgetFiles(paths: readonly string[]): Promise<void>;
  original(sha256: string): Promise<Buffer | undefined>;

  /** Replaces documents of the same id. One that was removed meanwhile stays removed. */
  commit(documents: readonly IndexedDocument[], finished: readonly FinishedFile[]): Promise<void>;
  removeDocument(id: string): Promise<void>;
  documents(of?: { path: string } | { id: string }): Promise<StoredDocument[]>;
  holdings(path: string): Promise<Holdings>;
  /** Whether any of these ids is that of a document, or of one that was removed. */
  knowsAny(ids: readonly string[]): Promise<boolean>;
  text(id: string): Promise<string | undefined>;

  /** The vectors that are known, by key. */
  vectors(space: string, keys: readonly string[]): Promise<Map<string, Float32Array>>;
  /** Saves work ahead of `attachVectors`, so that an interruption does not lose it. A chunk that is gone gets none. */
  putVectors(space: string, vectors: readonly ChunkVector[]): Promise<void>;
  /** The documents that have no vectors in any of these spaces. */
  documentsOutside(spaces: readonly string[]): Promise<StoredDocument[]>;
  /** Moves into a space those of the documents whose chunks all have a vector there. Chunks keep their numbers. */
  attachVectors(space: string, ids: readonly string[]): Promise<void>;
  /** Drops the originals that nothing uses, and the vectors that nothing uses or waits for. */
  tidy(): Promise<void>;

  /** How many chunks each space has. Those without a vector are under null. */
  spaces(): Promise<Map<string | null, number>>;
  candidates(query: CandidateQuery): Promise<ChunkCandidate[]>;
  /** How much each of a query's terms counts. */
  termWeights(query: string): Promise<Map<string, number>>;
  /** Those of a file or a document, in reading order. */
  chunkNumbers(of: { path: string } | { id: string }): Promise<number[]>;
  /** In the order asked, less any that are gone. */
  chunks(numbers: readonly number[]): Promise<FoundChunk[]>;
  close(): Promise<void>;
}
