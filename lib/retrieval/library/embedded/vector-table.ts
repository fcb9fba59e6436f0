import type { Sqlite } from "../../../platform/storage/sqlite.js";
import { quantised } from "../../ranking/segment-entry.js";
import type { ChunkVector } from "../store/library-store.js";
import { writeFact } from "./schema.js";
import { addToSegments, takeFromSegments } from "./segment-table.js";

export function readVectors(database: Sqlite, space: string, keys: readonly string[]): Map<string, Float32Array> {
  const rows = database.all<{ key: string; vector: ArrayBuffer }>(
    "SELECT key, vector FROM vectors WHERE space = ? AND key IN (SELECT value FROM json_each(?))",
    [space, JSON.stringify(keys)],
  );
  return new Map(rows.map(({ key, vector }) => [key, new Float32Array(vector)]));
}

export function writeVectors(database: Sqlite, space: string, vectors: ReadonlyMap<string, Float32Array>): void {
  for (const [key, { buffer, byteOffset, byteLength }] of vectors) {
    database.run("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", [
      space,
      key,
      Buffer.from(buffer, byteOffset, byteLength),
    ]);
  }
}

export function saveVectors(database: Sqlite, space: string, vectors: readonly ChunkVector[]): void {
  const select = "SELECT number FROM chunks WHERE number IN (SELECT value FROM json_each(?))";
  const rows = database.all<{ number: number }>(select, [JSON.stringify(vectors.map(({ chunk }) => chunk))]);
  const held = new Set(rows.map(({ number }) => number));
  const wanted = vectors.filter(({ chunk }) => held.has(chunk));
  writeVectors(database, space, new Map(wanted.map(({ key, vector }) => [key, vector])));
}

export function attachVectors(database: Sqlite, space: string, ids: readonly string[]): void {
  const ready = database.all<{ number: number; space: string | null }>(
    `SELECT number, space FROM documents WHERE id IN (SELECT value FROM json_each(?)) AND space IS NOT ? AND NOT EXISTS (
       SELECT 1 FROM chunks WHERE document = documents.number
       AND NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.space = ? AND vectors.key = chunks.key))`,
    [JSON.stringify(ids), space, space],
  );
  const numbers = ready.map(({ number }) => number);
  takeFromSegments(database, numbers, (entries) => {
    const rows = database.all<{ number: number; vector: ArrayBuffer }>(
      `SELECT number, vector FROM chunks CROSS JOIN vectors ON vectors.space = ? AND vectors.key = chunks.key
       WHERE number IN (SELECT value FROM json_each(?))`,
      [space, JSON.stringify(entries.map(({ chunk }) => chunk))],
    );
    const vectors = new Map(rows.map(({ number, vector }) => [number, quantised(new Float32Array(vector))]));
    addToSegments(
      database,
      space,
      entries.map((entry) => ({ ...entry, ...vectors.get(entry.chunk) })),
    );
  });
  const update = "UPDATE documents SET space = ? WHERE number IN (SELECT value FROM json_each(?))";
  database.run(update, [space, JSON.stringify(numbers)]);
  if (ready.some((document) => document.space !== null)) writeFact(database, "untidy", true);
}

/** A vector in one of the `recorded` spaces may still be attached to the chunk that it was made for. */
export function dropUnusedVectors(database: Sqlite, recorded: readonly string[]): void {
  database.run(
    `DELETE FROM vectors WHERE NOT EXISTS (
       SELECT 1 FROM chunks JOIN documents ON documents.number = chunks.document WHERE chunks.key = vectors.key
       AND (documents.space = vectors.space OR vectors.space IN (SELECT value FROM json_each(?))))`,
    [JSON.stringify(recorded)],
  );
}
