import { unique } from "../../../platform/lists.js";
import type { Sqlite } from "../../../platform/storage/sqlite.js";
import { canComplete, sizeOf } from "../store/finished-file.js";
import { copiesLike } from "../store/ids.js";
import type { FinishedFile, Root, StoredFile } from "../store/library-store.js";
import { writeOriginal } from "./original-table.js";

/** A row of `files` as the JSON of a StoredFile. */
export const FILE_JSON = `json_object(
  'path', files.path, 'location', location, 'tags', json(tags), 'status', status, 'sha256', sha256, 'bytes', bytes,
  'modifiedMs', modified_ms, 'failure', json(failure), 'addedAt', added_at)`;

export function readFiles(database: Sqlite, paths?: readonly string[]): StoredFile[] {
  const rows = database.all<{ file: string }>(
    `SELECT ${FILE_JSON} AS file FROM files ${paths ? "WHERE path IN (SELECT value FROM json_each(?))" : ""} ORDER BY path`,
    paths ? [JSON.stringify(paths)] : [],
  );
  return rows.map(({ file }) => JSON.parse(file) as StoredFile);
}

export function replaceFile(database: Sqlite, file: StoredFile): void {
  const { path, location, tags, status, sha256, bytes, modifiedMs, failure, addedAt } = file;
  database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [
    ...[path, location, JSON.stringify(tags), status, sha256],
    ...[bytes, modifiedMs, failure && JSON.stringify(failure), addedAt],
  ]);
}

export function readRoots(database: Sqlite): Root[] {
  const rows = database.all<{ path: string; tags: string }>("SELECT path, tags FROM roots ORDER BY path");
  return rows.map(({ path, tags }) => ({ path, tags: JSON.parse(tags) as string[] }));
}

function withKnownTags(database: Sqlite, table: "roots" | "files", { path, tags }: Root): string {
  const [known] = database.all<{ tags: string }>(`SELECT tags FROM ${table} WHERE path = ?`, [path]);
  return JSON.stringify(unique([...(JSON.parse(known?.tags ?? "[]") as string[]), ...tags]));
}

export function writeRoot(database: Sqlite, root: Root): void {
  database.run("INSERT OR REPLACE INTO roots VALUES (?, ?)", [root.path, withKnownTags(database, "roots", root)]);
}

export function queueFile(database: Sqlite, file: Root & { location: string }, restore: boolean): void {
  const { path, location } = file;
  database.run(
    `INSERT INTO files(path, location, tags, status, added_at) VALUES (?, ?, ?, 'queued', ?)
     ON CONFLICT (path) DO UPDATE SET tags = excluded.tags`,
    [path, location, withKnownTags(database, "files", file), new Date().toISOString()],
  );
  if (!restore) return;
  database.run(
    `UPDATE files SET status = 'queued' WHERE path = ?
     AND (status = 'removed' OR EXISTS (SELECT 1 FROM removed_documents WHERE removed_documents.path = files.path))`,
    [path],
  );
  database.run("DELETE FROM removed_documents WHERE path = ?", [path]);
}

/** Changes a file unless it was removed. `values` are those of `change`. */
export function markFile(database: Sqlite, path: string, change: string, values: (string | number)[] = []): void {
  database.run(`UPDATE files SET ${change} WHERE path = ? AND status != 'removed'`, [...values, path]);
}

export function markRemoved(database: Sqlite, path: string): void {
  database.run(
    `UPDATE files SET status = 'removed', failure = NULL, sha256 = NULL
     WHERE path = ? OR (status = 'duplicate' AND path LIKE ? AND sha256 = (SELECT sha256 FROM files WHERE path = ?))`,
    [path, copiesLike(path), path],
  );
}

export function isWanted(database: Sqlite, path: string): boolean {
  return database.all("SELECT 1 AS wanted FROM files WHERE path = ? AND status != 'removed'", [path]).length > 0;
}

/** False for a file that was removed or forgotten meanwhile, or that is no longer what it grew from. */
export function completeFile(database: Sqlite, file: FinishedFile): boolean {
  const { path, sha256, modifiedMs } = file;
  const [known] = readFiles(database, [path]);
  if (!known || !canComplete(known, file)) return false;
  writeOriginal(database, file);
  const change = "status = 'completed', failure = NULL, sha256 = ?, bytes = ?, modified_ms = ?";
  markFile(database, path, change, [sha256, sizeOf(known, file), modifiedMs]);
  return true;
}
