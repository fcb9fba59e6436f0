import { assertKnownFormat } from "../../../platform/storage/format-version.js";
import type { Sqlite } from "../../../platform/storage/sqlite.js";

/** The step at index N takes a library from format N to N + 1. A step that has been released never changes. */
const MIGRATIONS = [
  `CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE roots (path TEXT PRIMARY KEY, tags TEXT NOT NULL);
   CREATE TABLE files (
     path TEXT PRIMARY KEY, location TEXT NOT NULL, tags TEXT NOT NULL, status TEXT NOT NULL,
     sha256 TEXT, bytes INTEGER, modified_ms INTEGER, failure TEXT, added_at TEXT NOT NULL);
   CREATE TABLE originals (sha256 TEXT NOT NULL, part INTEGER NOT NULL, content BLOB NOT NULL, UNIQUE (sha256, part));
   CREATE TABLE documents (
     number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, path TEXT NOT NULL, space TEXT,
     recipe TEXT NOT NULL, language TEXT NOT NULL, characters INTEGER NOT NULL, chunks INTEGER NOT NULL,
     fields TEXT NOT NULL, text TEXT NOT NULL);
   CREATE INDEX documents_by_path ON documents (path);
   CREATE TABLE removed_documents (id TEXT PRIMARY KEY, path TEXT NOT NULL);
   CREATE TABLE chunks (
     number INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL, position INTEGER NOT NULL, segment INTEGER,
     start INTEGER NOT NULL, end INTEGER NOT NULL, char_start INTEGER NOT NULL, key TEXT NOT NULL,
     heading TEXT, context TEXT NOT NULL, text TEXT NOT NULL);
   CREATE INDEX chunks_by_document ON chunks (document);
   CREATE INDEX chunks_by_key ON chunks (key, document);
   CREATE TABLE vectors (space TEXT NOT NULL, key TEXT NOT NULL, vector BLOB NOT NULL, UNIQUE (space, key));
   CREATE TABLE segments (
     number INTEGER PRIMARY KEY AUTOINCREMENT, space TEXT, version INTEGER NOT NULL, size INTEGER NOT NULL,
     content BLOB NOT NULL);`,
  `CREATE TABLE grown_originals (sha256 TEXT PRIMARY KEY, base TEXT NOT NULL);
   CREATE INDEX documents_by_space ON documents (space);`,
];

const formatOf = (database: Sqlite) =>
  database.all<{ user_version: number }>("PRAGMA user_version")[0]?.user_version ?? 0;

/** Makes a new library, or brings an older one up to date. A current one is not written to. */
export function migrate(database: Sqlite, path: string): void {
  const found = formatOf(database);
  assertKnownFormat(`The library ${path}`, found, MIGRATIONS.length);
  if (found === MIGRATIONS.length) return;
  database.exec("PRAGMA journal_mode = WAL");
  database.transaction(() => {
    // Another process may have been first.
    for (const step of MIGRATIONS.slice(formatOf(database))) database.exec(step);
    database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}

export function readFact<Value>(database: Sqlite, name: string): Value | undefined {
  const [row] = database.all<{ value: string }>("SELECT value FROM facts WHERE name = ?", [name]);
  return row && (JSON.parse(row.value) as Value);
}

export function writeFact(database: Sqlite, name: string, value: unknown): void {
  database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, JSON.stringify(value)]);
}
