import { unique } from "../../../platform/lists.js";
import type { Database } from "../../../platform/storage/postgres.js";
import type { DocumentFilter, LibraryStore } from "../store/library-store.js";
import { passingDocuments, readCandidates } from "./candidates.js";
import * as documents from "./document-table.js";
import * as files from "./file-table.js";
import { enterLibrary, readLibrary, recordEmbedder } from "./library-table.js";
import { dropUnusedOriginals, readOriginal } from "./original-table.js";
import type { Scope } from "./schema.js";
import { type Allowed, readSpaces } from "./space-table.js";
import { termWeights } from "./term-table.js";
import { attachVectors, dropUnusedVectors, readVectors, saveVectors } from "./vector-table.js";

/** A library in PostgreSQL, as `machine` sees it. It is made if it is not there. Closing it closes `database`. */
export async function openPostgresStore(database: Database, name: string, machine: string): Promise<LibraryStore> {
  const { library, read, write } = await enterLibrary(database, name, machine);
  /** For a single statement, which needs no transaction. */
  const direct: Scope = { query: database.query, library, machine };
  let passing: { key: string; allowed: Allowed } | undefined;

  const emptying = (path: string, mark: (scope: Scope) => Promise<unknown>) =>
    write(async (scope) => {
      await documents.dropDocumentsOf(scope, path);
      await mark(scope);
    });
  const markProcessing = async (scope: Scope, path: string) =>
    void (await files.markFile(scope, path, "status = 'processing'"));

  async function allowedBy(scope: Scope, filter: DocumentFilter = {}): Promise<Allowed | undefined> {
    if (Object.values(filter).every((value) => !value?.length)) return undefined;
    const key = JSON.stringify([(await readLibrary(scope)).revision, filter]);
    if (passing?.key !== key) passing = { key, allowed: await passingDocuments(scope, filter) };
    return passing.allowed;
  }

  return {
    embedders: async () => (await readLibrary(direct)).embedders,
    recordEmbedder: (family, record, replace) => write((scope) => recordEmbedder(scope, family, record, replace)),
    roots: () => files.readRoots(direct),
    addRoot: (root) => write((scope) => files.writeRoot(scope, root)),

    revision: async () => String((await readLibrary(direct)).revision),
    files: () => files.readFiles(direct),
    changeFiles: (change, paths) =>
      write(async (scope) => files.writeFiles(scope, change(await files.readFiles(scope, paths)), { replace: true })),
    queueFiles: (queued, restore) => write((scope) => files.queueFiles(scope, queued, restore)),
    startFile: async (path) =>
      void (await write((scope) => files.markFile(scope, path, "status = 'processing', progress = NULL"))),
    noteProgress: async (path, share) => void (await files.markFile(direct, path, "progress = $3", [share])),
    failFile: (path, failure) =>
      emptying(path, (scope) =>
        files.markFile(scope, path, "status = 'failed', failure = $3, sha256 = NULL", [JSON.stringify(failure)]),
      ),
    markDuplicate: (path, sha256) =>
      emptying(path, (scope) =>
        files.markFile(scope, path, "status = 'duplicate', failure = 'null', sha256 = $3", [sha256]),
      ),
    removeFile: (path) => emptying(path, (scope) => files.markRemoved(scope, path)),
    async forgetFiles(paths) {
      for (const path of paths)
        await emptying(path, ({ query }) =>
          query("DELETE FROM research.library_files WHERE library = $1 AND path = $2", [library, path]),
        );
    },
    original: (sha256) => readOriginal(direct, sha256),

    commit(indexed, finished) {
      const prepared = indexed.map((document) => documents.prepare(document, library));
      return write(async (scope) => {
        const wanted = await documents.stillWanted(scope, prepared);
        await documents.replaceDocuments(scope, wanted);
        // Another process may have completed the file from other bytes. It is not complete until these are all in.
        for (const path of unique(wanted.flatMap(({ path, replaces }) => (replaces ? [] : path))))
          await markProcessing(scope, path);
        for (const file of finished)
          if ((await files.completeFile(scope, file)) && !file.grownFrom)
            await documents.dropDocumentsOf(scope, file.path, file.documentIds);
      });
    },
    removeDocument: (id) =>
      write(async (scope) => {
        await scope.query(
          `INSERT INTO research.library_removed SELECT library, id, path FROM research.library_documents
           WHERE library = $1 AND id = $2 ON CONFLICT DO NOTHING`,
          [library, id],
        );
        await documents.dropDocuments(scope, [id]);
      }),
    documents: (of) => documents.readDocuments(direct, of),
    holdings: (path) => read((scope) => documents.readHoldings(scope, path)),
    knowsAny: (ids) => documents.knowsAny(direct, ids),
    async text(id) {
      const select = "SELECT text FROM research.library_documents WHERE library = $1 AND id = $2";
      const [row] = await database.query<{ text: string }>(select, [library, id]);
      return row && JSON.parse(row.text);
    },

    vectors: (space, keys) => read((scope) => readVectors(scope, space, keys)),
    putVectors: (space, vectors) => write((scope) => saveVectors(scope, space, vectors)),
    documentsOutside: (spaces) => documents.readDocumentsOutside(direct, spaces),
    attachVectors: (space, ids) => write((scope) => attachVectors(scope, space, ids)),
    tidy: () =>
      write(async (scope) => {
        await dropUnusedOriginals(scope);
        await dropUnusedVectors(scope);
      }),

    spaces: async () =>
      new Map((await readSpaces(direct)).flatMap(({ name, chunks }) => (chunks > 0 ? [[name, chunks]] : []))),
    candidates: (query) => read(async (scope) => readCandidates(scope, query, await allowedBy(scope, query.filter))),
    termWeights: (query) => read(async (scope) => termWeights(scope, await readSpaces(scope), query)),
    chunkNumbers: (of) => read((scope) => documents.readChunkNumbers(scope, of)),
    chunks: (numbers) => read((scope) => documents.readChunks(scope, numbers)),
    close: () => database.close(),
  };
}
