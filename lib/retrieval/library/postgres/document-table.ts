import { groupBy, inBatches, sum, unique } from "../../../platform/lists.js";
import { detectLanguage } from "../../../text/language.js";
import type { FoundChunk, Holdings, IndexedDocument, StoredDocument } from "../store/library-store.js";
import { readFiles } from "./file-table.js";
import type { Scope } from "./schema.js";
import { addEmbeddings, readSpaces, resize, spaceFor, tableOf } from "./space-table.js";
import { termsOf, writeTerms } from "./term-table.js";
import { CHUNKS_A_STATEMENT, insertRows } from "./transactions.js";
import { writeVectors } from "./vector-table.js";

const DOCUMENT_COLUMNS = {
  ...{ number: "integer", id: "text", path: "text", space: "text", recipe: "text", language: "text" },
  ...{ characters: "integer", chunks: "integer", fields: "text", text: "text" },
};
const CHUNK_COLUMNS = { number: "integer", document: "integer", position: "integer", key: "text", content: "text" };

/** Terms are cut before the write lock is taken. */
export const prepare = (document: IndexedDocument, library: number) => ({
  ...document,
  language: detectLanguage(document.document.text),
  entries: document.chunks.map((chunk) => ({ chunk, terms: termsOf(chunk, library) })),
});

type Prepared = ReturnType<typeof prepare>;

async function dropWhere(scope: Scope, condition: string, values: unknown[]): Promise<void> {
  const { query, library } = scope;
  const dropped = await query<{ number: number; space: string | null }>(
    `DELETE FROM research.library_documents WHERE library = $1 AND ${condition} RETURNING number, space`,
    [library, ...values],
  );
  if (dropped.length === 0) return;
  for (const space of await readSpaces(scope)) {
    const documents = dropped.flatMap((document) => (document.space === space.name ? document.number : []));
    const chunks = await query<{ length: number }>(
      `WITH gone AS (DELETE FROM research.library_chunks WHERE library = $1 AND document = ANY($2) RETURNING number)
       DELETE FROM research.library_terms WHERE library = $1 AND chunk = ANY(ARRAY(SELECT number FROM gone)) RETURNING length`,
      [library, documents],
    );
    if (chunks.length === 0) continue;
    await resize(scope, space, chunks, -1);
    if (space.name !== null) await query(`DELETE FROM ${tableOf(space)} WHERE document = ANY($1)`, [documents]);
  }
  await query("UPDATE research.libraries SET untidy = true WHERE number = $1", [library]);
}

export const dropDocuments = (scope: Scope, ids: readonly string[]) => dropWhere(scope, "id = ANY($2)", [ids]);

export const dropDocumentsOf = (scope: Scope, path: string, kept: readonly string[] = []) =>
  dropWhere(scope, "path = $2 AND id != ALL($3)", [path, kept]);

/** Numbers count up within a library, so that ties fall as they do in the embedded store. */
async function insertDocuments(scope: Scope, name: string | null, documents: readonly Prepared[]): Promise<void> {
  const [last] = (await scope.query(
    `UPDATE research.libraries SET last_document = last_document + $2, last_chunk = last_chunk + $3
     WHERE number = $1 RETURNING last_document - $2 AS document, last_chunk - $3 AS chunk`,
    [scope.library, documents.length, sum(documents.map(({ chunks }) => chunks.length))],
  )) as [{ document: number; chunk: number }];
  const numbered = documents.map((document) => ({ ...document, number: ++last.document }));
  const rows = numbered.map(({ document: { text, ...fields }, chunks, ...row }) => ({
    ...{ ...row, characters: text.length, chunks: chunks.length },
    ...{ fields: JSON.stringify(fields), text: JSON.stringify(text) },
  }));
  await insertRows(scope, "library_documents", DOCUMENT_COLUMNS, rows);

  const all = numbered.flatMap(({ number: document, entries, vectors }) =>
    entries.map(({ chunk: { key, ...content }, terms }, position) => {
      const number = ++last.chunk;
      const vector = vectors.get(key) ?? new Float32Array();
      return { ...terms, number, chunk: number, document, position, key, vector, content: JSON.stringify(content) };
    }),
  );
  if (!all[0]) return;
  const space = await spaceFor(scope, name, all[0].vector.length);
  for (const chunks of inBatches(all, CHUNKS_A_STATEMENT)) {
    await insertRows(scope, "library_chunks", CHUNK_COLUMNS, chunks);
    await writeTerms(scope, chunks);
    if (name === null) continue;
    await writeVectors(scope, name, new Map(chunks.map(({ key, vector }) => [key, vector])));
    await addEmbeddings(scope, space, chunks);
  }
  await resize(scope, space, all, 1);
}

export async function replaceDocuments(scope: Scope, documents: readonly Prepared[]): Promise<void> {
  await dropDocuments(
    scope,
    documents.map(({ id }) => id),
  );
  for (const [space, own] of groupBy(documents, (document) => document.space)) await insertDocuments(scope, space, own);
}

/** Those that nobody has removed or replaced since they were read. */
export async function stillWanted(scope: Scope, documents: readonly Prepared[]): Promise<Prepared[]> {
  const these = (table: string, columns: string) =>
    scope.query<{ id: string; recipe?: string }>(
      `SELECT ${columns} FROM research.${table} WHERE library = $1 AND id = ANY($2)`,
      [scope.library, documents.map(({ id }) => id)],
    );
  const removed = new Set((await these("library_removed", "id")).map(({ id }) => id));
  const recipes = new Map((await these("library_documents", "id, recipe")).map(({ id, recipe }) => [id, recipe]));
  const files = await readFiles(scope, unique(documents.map(({ path }) => path)));
  const paths = new Set(files.flatMap(({ path, status }) => (status === "removed" ? [] : path)));
  return documents.filter(({ id, path, replaces }) =>
    replaces === undefined ? paths.has(path) && !removed.has(id) : recipes.get(id) === replaces,
  );
}

async function readWhere(scope: Scope, condition: string, values: unknown[]): Promise<StoredDocument[]> {
  const rows = await scope.query<Omit<StoredDocument, "fields"> & { fields: string }>(
    `SELECT id, path, space, recipe, language, characters, chunks, fields FROM research.library_documents
     WHERE library = $1 AND ${condition} ORDER BY path, number`,
    [scope.library, ...values],
  );
  return rows.map((row) => ({ ...row, fields: JSON.parse(row.fields) }));
}

export const readDocuments = (scope: Scope, of?: { path: string } | { id: string }) =>
  readWhere(scope, of ? `${"id" in of ? "id" : "path"} = $2` : "true", Object.values(of ?? {}));

export const readDocumentsOutside = (scope: Scope, spaces: readonly string[]) =>
  readWhere(scope, "(space IS NULL OR space != ALL($2))", [spaces]);

export async function readHoldings(scope: Scope, path: string): Promise<Holdings> {
  const [row] = await scope.query<{ count: number; first: number | null }>(
    "SELECT count(*)::integer, min(number) AS first FROM research.library_documents WHERE library = $1 AND path = $2",
    [scope.library, path],
  );
  const [first] = await readWhere(scope, "number = $2", [row?.first]);
  return { count: row?.count ?? 0, first };
}

export async function knowsAny({ query, library }: Scope, ids: readonly string[]): Promise<boolean> {
  const among = (table: string) => `SELECT id FROM research.${table} WHERE library = $1 AND id = ANY($2)`;
  const select = `${among("library_documents")} UNION ALL ${among("library_removed")} LIMIT 1`;
  return (await query(select, [library, ids])).length > 0;
}

export async function readChunkNumbers(scope: Scope, of: { path: string } | { id: string }): Promise<number[]> {
  const rows = await scope.query<{ number: number }>(
    `SELECT number FROM research.library_chunks WHERE library = $1 AND document = ANY(ARRAY(
       SELECT number FROM research.library_documents WHERE library = $1 AND ${"id" in of ? "id" : "path"} = $2))
     ORDER BY number`,
    [scope.library, ...Object.values(of)],
  );
  return rows.map(({ number }) => number);
}

export async function readChunks(scope: Scope, numbers: readonly number[]): Promise<FoundChunk[]> {
  const rows = await scope.query<Record<"content" | "fields" | "path", string>>(
    `SELECT chunk, position, key, content, id AS "documentId", language, fields, path
     FROM unnest($2::integer[]) WITH ORDINALITY AS asked(chunk, place),
       LATERAL (SELECT * FROM research.library_chunks WHERE library = $1 AND number = chunk OFFSET 0) chunks,
       LATERAL (SELECT * FROM research.library_documents WHERE library = $1 AND number = document OFFSET 0) documents
     ORDER BY place`,
    [scope.library, numbers],
  );
  const files = new Map(
    (await readFiles(scope, unique(rows.map(({ path }) => path)))).map((file) => [file.path, file]),
  );
  return rows.flatMap(({ content, fields, path, ...row }) =>
    files.has(path) ? { ...row, ...JSON.parse(content), fields: JSON.parse(fields), file: files.get(path) } : [],
  );
}
