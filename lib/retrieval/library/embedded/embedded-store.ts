import { dirname } from "node:path";
import { makeFolder } from "../../../platform/files/make-folder.js";
import { openSqlite, type Sqlite } from "../../../platform/storage/sqlite.js";
import { entryContent } from "../../ranking/segment-entry.js";
import type { DocumentFilter, EmbedderRecord, IndexedDocument, LibraryStore } from "../store/library-store.js";
import {
  dropDocuments,
  dropDocumentsOf,
  dropDocumentsOfAll,
  knowsAny,
  passingDocuments,
  readChunkNumbers,
  readChunks,
  readDocuments,
  readDocumentsOutside,
  readHoldings,
  replaceDocuments,
} from "./document-table.js";
import * as files from "./file-table.js";
import { MemoryIndex } from "./memory-index.js";
import { dropUnusedOriginals, readOriginal } from "./original-table.js";
import { remakeStaleSegments } from "./remake-segments.js";
import { migrate, readFact, writeFact } from "./schema.js";
import { storeError } from "./store-errors.js";
import { attachVectors, dropUnusedVectors, readVectors, saveVectors } from "./vector-table.js";

/** Long enough for another process to commit the largest document. */
const BUSY_TIMEOUT_MS = 60_000;
const KEPT_LOG_BYTES = 32 * 1024 * 1024;

export function connect(path: string): Sqlite {
  let database: Sqlite | undefined;
  try {
    makeFolder(dirname(path), 0o700);
    database = openSqlite(path);
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}`);
    migrate(database, path);
    remakeStaleSegments(database);
    return database;
  } catch (error) {
    database?.close();
    throw storeError(error, path);
  }
}

/** A library as one SQLite file, which is made if it is not there. */
export function openEmbeddedStore(path: string): LibraryStore {
  const database = connect(path);
  const index = new MemoryIndex();
  let passing: { key: string; documents: Set<number> } | undefined;

  const guarded = async <Result>(work: () => Result): Promise<Result> => {
    try {
      return work();
    } catch (error) {
      throw storeError(error, path);
    }
  };
  const read = <Result>(work: () => Result) => guarded(() => database.snapshot(work));
  const write = <Result>(work: () => Result) =>
    guarded(() =>
      database.transaction(() => {
        writeFact(database, "revision", (readFact<number>(database, "revision") ?? 0) + 1);
        return work();
      }),
    );
  const emptying = (path: string, mark: () => void) =>
    write(() => {
      dropDocumentsOf(database, path);
      mark();
    });
  const markProcessing = (path: string) => files.markFile(database, path, "status = 'processing'");
  const embedders = () => readFact<Record<string, EmbedderRecord>>(database, "embedders") ?? {};
  const isWanted = ({ id, path, replaces }: IndexedDocument) =>
    replaces === undefined
      ? files.isWanted(database, path) &&
        database.all("SELECT id FROM removed_documents WHERE id = ?", [id]).length === 0
      : readDocuments(database, { id })[0]?.recipe === replaces;

  function allowedBy(filter: DocumentFilter = {}): Set<number> | undefined {
    if (Object.values(filter).every((value) => !value?.length)) return undefined;
    const key = JSON.stringify([readFact(database, "revision"), filter]);
    if (passing?.key !== key) passing = { key, documents: passingDocuments(database, filter) };
    return passing.documents;
  }

  return {
    embedders: () => read(embedders),
    recordEmbedder: (family, record, replace) =>
      write(() => {
        const standing = (replace ? undefined : embedders()[family]) ?? record;
        writeFact(database, "embedders", { ...embedders(), [family]: standing });
        return standing;
      }),
    roots: () => read(() => files.readRoots(database)),
    addRoot: (root) => write(() => files.writeRoot(database, root)),

    revision: () => read(() => String(readFact(database, "revision"))),
    files: () => read(() => files.readFiles(database)),
    changeFiles: (change, paths) =>
      write(() => {
        for (const file of change(files.readFiles(database, paths))) files.replaceFile(database, file);
      }),
    queueFiles: (queued, restore) =>
      write(() => {
        for (const file of queued) files.queueFile(database, file, restore);
      }),
    startFile: (path) => write(() => markProcessing(path)),
    failFile: (path, failure) =>
      emptying(path, () =>
        files.markFile(database, path, "status = 'failed', failure = ?, sha256 = NULL", [JSON.stringify(failure)]),
      ),
    markDuplicate: (path, sha256) =>
      emptying(path, () =>
        files.markFile(database, path, "status = 'duplicate', failure = NULL, sha256 = ?", [sha256]),
      ),
    removeFile: (path) => emptying(path, () => files.markRemoved(database, path)),
    forgetFiles: (paths) =>
      write(() => {
        dropDocumentsOfAll(database, paths);
        for (const path of paths) database.run("DELETE FROM files WHERE path = ?", [path]);
      }),
    original: (sha256) => read(() => readOriginal(database, sha256)),

    commit(documents, finished) {
      const prepared = documents.map((document) => ({
        ...document,
        entries: document.chunks.map((chunk) => entryContent(chunk, document.vectors.get(chunk.key))),
      }));
      return write(() => {
        const wanted = prepared.filter(isWanted);
        replaceDocuments(database, wanted);
        // Another process may have completed the file from other bytes. It is not complete until these are all in.
        for (const path of new Set(wanted.flatMap(({ path, replaces }) => (replaces ? [] : path))))
          markProcessing(path);
        for (const file of finished)
          if (files.completeFile(database, file) && !file.grownFrom)
            dropDocumentsOf(database, file.path, file.documentIds);
      });
    },
    removeDocument: (id) =>
      write(() => {
        database.run("INSERT OR IGNORE INTO removed_documents SELECT id, path FROM documents WHERE id = ?", [id]);
        dropDocuments(database, [id]);
      }),
    documents: (of) => read(() => readDocuments(database, of)),
    holdings: (path) => read(() => readHoldings(database, path)),
    knowsAny: (ids) => read(() => knowsAny(database, ids)),
    text: (id) => read(() => database.all<{ text: string }>("SELECT text FROM documents WHERE id = ?", [id])[0]?.text),

    vectors: (space, keys) => read(() => readVectors(database, space, keys)),
    putVectors: (space, vectors) => write(() => saveVectors(database, space, vectors)),
    documentsOutside: (spaces) => read(() => readDocumentsOutside(database, spaces)),
    attachVectors: (space, ids) => write(() => attachVectors(database, space, ids)),
    tidy: () =>
      write(() => {
        dropUnusedOriginals(database);
        const recorded = Object.values(embedders()).map(({ space }) => space);
        if (readFact(database, "untidy")) dropUnusedVectors(database, recorded);
        writeFact(database, "untidy", false);
      }),

    spaces: () =>
      read(() => {
        const select = "SELECT space, sum(size) AS chunks FROM segments GROUP BY space";
        const rows = database.all<{ space: string | null; chunks: number }>(select);
        return new Map(rows.map(({ space, chunks }) => [space, chunks]));
      }),
    candidates: (query) => read(() => index.refreshed(database).candidates(query, allowedBy(query.filter))),
    termWeights: (query) => read(() => index.refreshed(database).termWeights(query)),
    chunkNumbers: (of) => read(() => readChunkNumbers(database, of)),
    chunks: (numbers) => read(() => readChunks(database, numbers)),
    close: () => guarded(() => database.close()),
  };
}
