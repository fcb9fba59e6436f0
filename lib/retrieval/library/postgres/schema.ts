import { ResearchError } from "../../../platform/errors.js";
import { migrate } from "../../../platform/storage/migrate.js";
import type { Database, Queries } from "../../../platform/storage/postgres.js";

/**
 * A released step never changes. Free text is kept as JSON in `text` columns, which alone can hold a NUL or half a
 * surrogate pair. Each embedder of each library also has a table of its own: see space-table.ts.
 */
const STEPS = [
  `CREATE EXTENSION IF NOT EXISTS vector;
   CREATE TABLE research.libraries (
     number integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text COLLATE "C" NOT NULL UNIQUE,
     terms_recipe text NOT NULL, embedders text NOT NULL DEFAULT '{}', imports text[] NOT NULL DEFAULT '{}',
     revision bigint NOT NULL DEFAULT 0, untidy boolean NOT NULL DEFAULT false,
     last_document integer NOT NULL DEFAULT 0, last_chunk integer NOT NULL DEFAULT 0);
   CREATE TABLE research.library_roots (
     library integer, machine text, path text COLLATE "C", tags text NOT NULL, PRIMARY KEY (library, machine, path));
   CREATE TABLE research.library_files (
     library integer, path text COLLATE "C", machine text NOT NULL, location text NOT NULL, tags text NOT NULL,
     status text NOT NULL, sha256 text, bytes float8, modified_ms float8, failure text NOT NULL DEFAULT 'null',
     added_at text NOT NULL, PRIMARY KEY (library, path));
   CREATE TABLE research.library_originals (
     library integer, sha256 text, part integer, content bytea NOT NULL, PRIMARY KEY (library, sha256, part));
   CREATE TABLE research.library_documents (
     library integer, number integer, id text NOT NULL, path text COLLATE "C" NOT NULL, space text,
     recipe text NOT NULL, language text NOT NULL, characters integer NOT NULL, chunks integer NOT NULL,
     fields text NOT NULL, text text NOT NULL, PRIMARY KEY (number, library), UNIQUE (id, library));
   CREATE INDEX ON research.library_documents (library, path);
   CREATE TABLE research.library_removed (library integer, id text, path text COLLATE "C" NOT NULL, PRIMARY KEY (library, id));
   CREATE TABLE research.library_chunks (
     library integer, number integer, document integer NOT NULL, position integer NOT NULL, key text NOT NULL,
     content text NOT NULL, PRIMARY KEY (library, number));
   CREATE INDEX ON research.library_chunks (document, library);
   CREATE TABLE research.library_terms (
     library integer, chunk integer, document integer NOT NULL, length integer NOT NULL,
     terms bigint[] NOT NULL, counts smallint[] NOT NULL, PRIMARY KEY (chunk, library)) WITH (toast_tuple_target = 8160);
   CREATE INDEX ON research.library_terms USING gin (terms) WITH (gin_pending_list_limit = 512);
   CREATE TABLE research.library_vectors (
     library integer, space text, key text, vector bytea NOT NULL, PRIMARY KEY (key, library, space));
   CREATE TABLE research.library_spaces (
     number integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, library integer NOT NULL, name text,
     width integer NOT NULL, chunks integer NOT NULL DEFAULT 0, length float8 NOT NULL DEFAULT 0);`,
  "ALTER TABLE research.library_files ADD progress float8",
  `CREATE TABLE research.library_grown_originals (
     library integer, sha256 text, base text NOT NULL, PRIMARY KEY (library, sha256))`,
];

/** A connection, and the library and machine that its statements are about. */
export interface Scope extends Queries {
  library: number;
  machine: string;
}

const HINT =
  "Install pgvector 0.8 or later on the server, and as a superuser run: CREATE EXTENSION IF NOT EXISTS vector; " +
  "ALTER EXTENSION vector UPDATE. Or unset RESEARCH_DATABASE_URL to keep libraries on this machine.";

const lacking = (reason: string, hint = HINT) =>
  new ResearchError("database-lacking", `The database cannot hold a library: ${reason}.`, { hint });

/** pgvector's version, if a library can be kept in this database. From 0.8 an index scan can go on past a filter. */
export async function checkedPgvector(database: Queries): Promise<string> {
  const [found] = await database.query<{ version: string; encoding: string; hidden: boolean }>(
    `SELECT coalesce(installed_version, default_version) AS version, current_setting('server_encoding') AS encoding,
       installed_version IS NOT NULL AND to_regtype('vector') IS NULL AS hidden
     FROM pg_available_extensions WHERE name = 'vector'`,
  );
  if (!found) throw lacking("its server has no pgvector");
  if (/^0\.[0-7]\./.test(found.version)) throw lacking(`its pgvector is version ${found.version}`);
  if (found.hidden) throw lacking("pgvector is in a schema that is not searched", "Add that schema to search_path.");
  if (!["UTF8", "SQL_ASCII"].includes(found.encoding))
    throw lacking(`its encoding is ${found.encoding}`, "Use a database that was created with ENCODING 'UTF8'.");
  return found.version;
}

export async function migrateLibraries(database: Database): Promise<void> {
  await checkedPgvector(database);
  await migrate(database, "library", STEPS).catch((error: unknown) => {
    const refused = error instanceof ResearchError && error.code === "database-refused";
    throw refused && error.message.includes('"vector"') ? lacking("this user may not turn pgvector on") : error;
  });
}

/** It creates nothing, and so works without pgvector. `imports` are the embedded libraries that were copied in. */
export async function listLibraries(database: Queries): Promise<{ number: number; name: string; imports: string[] }[]> {
  const [table] = await database.query("SELECT 1 WHERE to_regclass('research.libraries') IS NOT NULL");
  return table ? database.query("SELECT number, name, imports FROM research.libraries ORDER BY name") : [];
}
