import { groupBy } from "../../../platform/lists.js";
import type { Sqlite } from "../../../platform/storage/sqlite.js";
import { detectLanguage } from "../../../text/language.js";
import type { EntryContent } from "../../ranking/segment-entry.js";
import { filterReason, NO_FILTERS } from "../../search/filters.js";
import type { DocumentFilter, FoundChunk, Holdings, IndexedDocument, StoredDocument } from "../store/library-store.js";
import { FILE_JSON } from "./file-table.js";
import { writeFact } from "./schema.js";
import { dropChunks, placeInSegments } from "./segment-table.js";
import { writeVectors } from "./vector-table.js";

/** Terms are cut before the write lock is taken. */
export type PreparedDocument = IndexedDocument & { entries: EntryContent[] };

const LISTED = "(SELECT value FROM json_each(?))";

function dropWhere(database: Sqlite, condition: string, values: string[]): void {
  const rows = database.all<{ number: number }>(`DELETE FROM documents WHERE ${condition} RETURNING number`, values);
  if (rows.length === 0) return;
  dropChunks(
    database,
    rows.map(({ number }) => number),
  );
  writeFact(database, "untidy", true);
}

export const dropDocuments = (database: Sqlite, ids: readonly string[]) =>
  dropWhere(database, `id IN ${LISTED}`, [JSON.stringify(ids)]);

export const dropDocumentsOf = (database: Sqlite, path: string, kept: readonly string[] = []) =>
  dropWhere(database, `path = ? AND id NOT IN ${LISTED}`, [path, JSON.stringify(kept)]);

/** All at once, since each drop rewrites the segments that it touches. */
export const dropDocumentsOfAll = (database: Sqlite, paths: readonly string[]) =>
  dropWhere(database, `path IN ${LISTED}`, [JSON.stringify(paths)]);

function insertDocument(database: Sqlite, { id, path, space, recipe, chunks, ...prepared }: PreparedDocument): number {
  const { text, ...fields } = prepared.document;
  database.run("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [
    ...[id, path, space, recipe, detectLanguage(text)],
    ...[text.length, chunks.length, JSON.stringify(fields), text],
  ]);
  if (space !== null) writeVectors(database, space, prepared.vectors);
  return lastNumber(database, "documents");
}

const lastNumber = (database: Sqlite, table: "documents" | "chunks") =>
  database.all<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = ?", [table])[0]?.seq ?? 0;

/** Chunks are numbered and placed first, so that each row is written once. */
function insertDocuments(database: Sqlite, space: string | null, documents: readonly PreparedDocument[]): void {
  let last = lastNumber(database, "chunks");
  const rows = documents.flatMap((prepared) => {
    const document = insertDocument(database, prepared);
    return prepared.chunks.flatMap((chunk, position) => {
      const content = prepared.entries[position];
      return content ? { chunk, position, entry: { ...content, chunk: ++last, document } } : [];
    });
  });
  const segments = placeInSegments(
    database,
    space,
    rows.map(({ entry }) => entry),
  );
  for (const [at, { chunk, position, entry }] of rows.entries()) {
    database.run("INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [
      ...[entry.chunk, entry.document, position, segments[at] ?? null, chunk.start, chunk.end, chunk.charStart],
      ...[chunk.key, chunk.heading, chunk.context, chunk.text],
    ]);
  }
}

export function replaceDocuments(database: Sqlite, documents: readonly PreparedDocument[]): void {
  dropDocuments(
    database,
    documents.map(({ id }) => id),
  );
  for (const [space, own] of groupBy(documents, (document) => document.space)) insertDocuments(database, space, own);
}

function readWhere(database: Sqlite, condition: string, values: string[]): StoredDocument[] {
  const rows = database.all<Omit<StoredDocument, "fields"> & { fields: string }>(
    `SELECT id, path, space, recipe, language, characters, chunks, fields FROM documents
     WHERE ${condition} ORDER BY path, number`,
    values,
  );
  return rows.map((row) => ({ ...row, fields: JSON.parse(row.fields) }));
}

export const readDocuments = (database: Sqlite, of?: { path: string } | { id: string }) =>
  readWhere(database, of ? `${"id" in of ? "id" : "path"} = ?` : "true", Object.values(of ?? {}));

export const readDocumentsOutside = (database: Sqlite, spaces: readonly string[]) =>
  readWhere(database, `number IN (SELECT number FROM documents WHERE space IS NULL OR space NOT IN ${LISTED})`, [
    JSON.stringify(spaces),
  ]);

export function readHoldings(database: Sqlite, path: string): Holdings {
  const [row] = database.all<{ count: number }>("SELECT count(*) AS count FROM documents WHERE path = ?", [path]);
  const [first] = readWhere(database, "number = (SELECT min(number) FROM documents WHERE path = ?)", [path]);
  return { count: row?.count ?? 0, first };
}

export const knowsAny = (database: Sqlite, ids: readonly string[]) =>
  ["documents", "removed_documents"].some(
    (table) => database.all(`SELECT id FROM ${table} WHERE id IN ${LISTED} LIMIT 1`, [JSON.stringify(ids)]).length > 0,
  );

export function readChunkNumbers(database: Sqlite, of: { path: string } | { id: string }): number[] {
  const [row] = database.all<{ numbers: string }>(
    `SELECT json_group_array(number) AS numbers FROM chunks
     WHERE document IN (SELECT number FROM documents WHERE ${"id" in of ? "id" : "path"} = ?)`,
    Object.values(of),
  );
  return (JSON.parse(row?.numbers ?? "[]") as number[]).sort((a, b) => a - b);
}

export function readChunks(database: Sqlite, numbers: readonly number[]): FoundChunk[] {
  const rows = database.all<{ found: string }>(
    `SELECT json_object(
       'chunk', chunks.number, 'position', position, 'start', start, 'end', end, 'charStart', char_start,
       'key', chunks.key, 'heading', heading, 'context', context, 'text', chunks.text,
       'documentId', documents.id, 'language', language, 'fields', json(fields), 'file', ${FILE_JSON}) AS found
     FROM json_each(?) AS asked CROSS JOIN chunks ON chunks.number = asked.value
     CROSS JOIN documents ON documents.number = chunks.document CROSS JOIN files ON files.path = documents.path
     ORDER BY asked.key`,
    [JSON.stringify(numbers)],
  );
  return rows.map(({ found }) => JSON.parse(found) as FoundChunk);
}

/** The numbers of the documents that pass a filter. */
export function passingDocuments(database: Sqlite, { tags = [], ...filters }: DocumentFilter): Set<number> {
  const [row] = database.all<{ listed: string }>(
    `SELECT json_group_array(json_array(number, fields ->> 'url', fields ->> 'publishedAt')) AS listed
     FROM documents JOIN files USING (path)
     WHERE NOT EXISTS (SELECT value FROM json_each(?) EXCEPT SELECT value FROM json_each(files.tags))`,
    [JSON.stringify(tags)],
  );
  const listed: [number, string | null, string | null][] = JSON.parse(row?.listed ?? "[]");
  const all = { ...NO_FILTERS, ...filters };
  return new Set(
    listed.flatMap(([number, url, publishedAt]) => (filterReason({ url, publishedAt }, all) ? [] : number)),
  );
}
