import { inBatches, unique } from "../../../platform/lists.js";
import type { ChunkVector } from "../store/library-store.js";
import { readLibrary } from "./library-table.js";
import type { Scope } from "./schema.js";
import { addEmbeddings, readSpaces, resize, spaceFor, tableOf } from "./space-table.js";
import { CHUNKS_A_STATEMENT, insertRows } from "./transactions.js";

export async function readVectors({ query, library }: Scope, space: string, keys: readonly string[]) {
  const rows = await query<{ key: string; vector: Buffer }>(
    "SELECT key, vector FROM research.library_vectors WHERE library = $1 AND space = $2 AND key = ANY($3)",
    [library, space, keys],
  );
  return new Map(rows.map(({ key, vector }) => [key, new Float32Array(new Uint8Array(vector).buffer)]));
}

export function writeVectors(scope: Scope, space: string, vectors: Iterable<[string, Float32Array]>): Promise<void> {
  const rows = Array.from(vectors, ([key, { buffer, byteOffset, byteLength }]) => {
    return { space, key, vector: Buffer.from(buffer, byteOffset, byteLength) };
  });
  return insertRows(
    scope,
    "library_vectors",
    { space: "text", key: "text", vector: "bytea" },
    rows,
    "ON CONFLICT DO NOTHING",
  );
}

export async function saveVectors(scope: Scope, space: string, vectors: readonly ChunkVector[]): Promise<void> {
  const rows = await scope.query<{ number: number }>(
    "SELECT number FROM research.library_chunks WHERE library = $1 AND number = ANY($2)",
    [scope.library, vectors.map(({ chunk }) => chunk)],
  );
  const held = new Set(rows.map(({ number }) => number));
  const wanted = vectors.filter(({ chunk }) => held.has(chunk));
  await writeVectors(scope, space, new Map(wanted.map(({ key, vector }) => [key, vector])));
}

type Moving = { chunk: number; document: number; key: string; length: number; from: string | null; isReady: boolean };

export async function attachVectors(scope: Scope, name: string, ids: readonly string[]): Promise<void> {
  const { query, library } = scope;
  const asked = await query<Moving>(
    `SELECT chunks.number AS chunk, document, key, documents.space AS "from",
       (SELECT length FROM research.library_terms WHERE library = $1 AND chunk = chunks.number),
       (SELECT true FROM research.library_vectors WHERE library = $1 AND space = $2 AND key = chunks.key) AS "isReady"
     FROM research.library_documents documents,
       LATERAL (SELECT * FROM research.library_chunks WHERE library = $1 AND document = documents.number OFFSET 0) chunks
     WHERE documents.library = $1 AND id = ANY($3) AND documents.space IS DISTINCT FROM $2 ORDER BY chunks.number`,
    [library, name, ids],
  );
  const lacking = new Set(asked.flatMap(({ document, isReady }) => (isReady ? [] : document)));
  const moving = asked.filter(({ document }) => !lacking.has(document));
  const documents = unique(moving.map(({ document }) => document));
  for (const space of await readSpaces(scope)) {
    const own = moving.filter(({ from }) => from === space.name);
    if (own.length === 0) continue;
    await resize(scope, space, own, -1);
    if (space.name === null) continue;
    await query(`DELETE FROM ${tableOf(space)} WHERE document = ANY($1)`, [documents]);
    await query("UPDATE research.libraries SET untidy = true WHERE number = $1", [library]);
  }
  for (const chunks of inBatches(moving, CHUNKS_A_STATEMENT)) {
    const vectors = await readVectors(
      scope,
      name,
      chunks.map(({ key }) => key),
    );
    const rows = chunks.map((chunk) => ({ ...chunk, vector: vectors.get(chunk.key) ?? new Float32Array() }));
    const space = await spaceFor(scope, name, rows[0]?.vector.length ?? 0);
    await addEmbeddings(scope, space, rows);
    await resize(scope, space, chunks, 1);
  }
  const update = "UPDATE research.library_documents SET space = $2 WHERE library = $1 AND number = ANY($3)";
  await query(update, [library, name, documents]);
}

/** Only after a document has gone. A vector in a recorded space may still be attached to the chunk that it was made for. */
export async function dropUnusedVectors(scope: Scope): Promise<void> {
  const { query, library } = scope;
  const tidied = "UPDATE research.libraries SET untidy = false WHERE number = $1 AND untidy RETURNING 1";
  if ((await query(tidied, [library])).length === 0) return;
  const recorded = Object.values((await readLibrary(scope)).embedders).map(({ space }) => space);
  await query(
    `DELETE FROM research.library_vectors WHERE library = $1 AND (space, key) IN (
       SELECT space, key FROM research.library_vectors WHERE library = $1
       EXCEPT SELECT unnest($2::text[] || (SELECT space FROM research.library_documents WHERE library = $1 AND number = document)), key
       FROM research.library_chunks WHERE library = $1)`,
    [library, recorded],
  );
}
