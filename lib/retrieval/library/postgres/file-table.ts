import { unique } from "../../../platform/lists.js";
import { canComplete, sizeOf } from "../store/finished-file.js";
import { copiesLike } from "../store/ids.js";
import type { FinishedFile, Root, StoredFile } from "../store/library-store.js";
import { writeOriginal } from "./original-table.js";
import type { Scope } from "./schema.js";
import { insertRows } from "./transactions.js";

const FILE_COLUMNS = {
  ...{ path: "text", machine: "text", location: "text", tags: "text", status: "text", sha256: "text" },
  ...{ bytes: "float8", modified_ms: "float8", failure: "text", added_at: "text" },
};

type FileRow = Omit<StoredFile, "tags" | "failure" | "progress"> &
  Record<"tags" | "failure" | "machine", string> & { progress: number | null };

export async function readFiles(scope: Scope, paths?: readonly string[]): Promise<StoredFile[]> {
  const rows = await scope.query<FileRow>(
    `SELECT path, machine, location, tags, status, sha256, bytes, modified_ms AS "modifiedMs", failure, added_at AS "addedAt",
       CASE WHEN status IN ('processing', 'completed') THEN progress END AS progress
     FROM research.library_files WHERE library = $1 AND ($2::text[] IS NULL OR path = ANY($2)) ORDER BY path`,
    [scope.library, paths],
  );
  return rows.map(({ machine, progress, ...row }) => ({
    ...row,
    location: JSON.parse(row.location),
    tags: JSON.parse(row.tags),
    failure: JSON.parse(row.failure),
    ...(machine !== scope.machine && { elsewhere: machine }),
    ...(progress !== null && { progress }),
  }));
}

const TAKE_TAGS = "tags = excluded.tags WHERE library_files.tags != excluded.tags";
const TAKE_ALL = Object.keys(FILE_COLUMNS).map((name) => `${name} = excluded.${name}`);

/** A file that is known only takes the tags, unless it is to be replaced. */
export function writeFiles(scope: Scope, files: readonly StoredFile[], { replace = false } = {}): Promise<void> {
  const rows = files.map((file) => ({
    ...file,
    ...{ machine: file.elsewhere ?? scope.machine, modified_ms: file.modifiedMs, added_at: file.addedAt },
    location: JSON.stringify(file.location),
    tags: JSON.stringify(file.tags),
    failure: JSON.stringify(file.failure),
  }));
  const onConflict = `ON CONFLICT (library, path) DO UPDATE SET ${replace ? TAKE_ALL : TAKE_TAGS}`;
  return insertRows(scope, "library_files", FILE_COLUMNS, rows, onConflict);
}

export async function readRoots({ query, library, machine }: Scope): Promise<Root[]> {
  const select = "SELECT path, tags FROM research.library_roots WHERE library = $1 AND machine = $2 ORDER BY path";
  const rows = await query<{ path: string; tags: string }>(select, [library, machine]);
  return rows.map(({ path, tags }) => ({ path, tags: JSON.parse(tags) }));
}

export async function writeRoot(scope: Scope, { path, tags }: Root): Promise<void> {
  const known = (await readRoots(scope)).find((root) => root.path === path)?.tags ?? [];
  await scope.query(
    `INSERT INTO research.library_roots VALUES ($1, $2, $3, $4)
     ON CONFLICT (library, machine, path) DO UPDATE SET tags = excluded.tags`,
    [scope.library, scope.machine, path, JSON.stringify(unique([...known, ...tags]))],
  );
}

export async function queueFiles(scope: Scope, queued: readonly (Root & { location: string })[], restore: boolean) {
  const paths = queued.map(({ path }) => path);
  const files = new Map((await readFiles(scope, paths)).map((file) => [file.path, file]));
  const blank = { sha256: null, bytes: null, modifiedMs: null, failure: null, addedAt: new Date().toISOString() };
  for (const { path, location, tags } of queued) {
    const file = files.get(path) ?? { ...blank, path, location, tags, status: "queued" };
    files.set(path, { ...file, tags: unique([...file.tags, ...tags]) });
  }
  await writeFiles(scope, [...files.values()]);
  if (!restore) return;
  const these = "library = $1 AND path = ANY($2)";
  await scope.query(
    `WITH restored AS (DELETE FROM research.library_removed WHERE ${these} RETURNING path)
     UPDATE research.library_files SET status = 'queued'
     WHERE ${these} AND (status = 'removed' OR path IN (SELECT path FROM restored))`,
    [scope.library, paths],
  );
  // A path of which no content is kept goes to whoever adds it next.
  const claim = `UPDATE research.library_files SET machine = $3 WHERE ${these} AND sha256 IS NULL AND machine != $3`;
  await scope.query(claim, [scope.library, paths, scope.machine]);
}

/** Changes a file unless it was removed, and says whether it did. `values` are numbered from $3. */
export async function markFile({ query, library }: Scope, path: string, change: string, values: unknown[] = []) {
  const update = `UPDATE research.library_files SET ${change} WHERE library = $1 AND path = $2 AND status != 'removed'`;
  return (await query(`${update} RETURNING 1`, [library, path, ...values])).length > 0;
}

export function markRemoved({ query, library }: Scope, path: string) {
  return query(
    `UPDATE research.library_files SET status = 'removed', failure = 'null', sha256 = NULL
     WHERE library = $1 AND (path = $2 OR status = 'duplicate' AND path LIKE $3 AND EXISTS (
       SELECT FROM research.library_files held WHERE library = $1 AND path = $2 AND sha256 = library_files.sha256
       AND (machine = library_files.machine OR library_files.path LIKE 'upload:%')))`,
    [library, path, copiesLike(path)],
  );
}

/** False for a file that was removed or forgotten meanwhile, or that is no longer what it grew from. */
export async function completeFile(scope: Scope, file: FinishedFile): Promise<boolean> {
  const [known] = await readFiles(scope, [file.path]);
  if (!known || !canComplete(known, file)) return false;
  await writeOriginal(scope, file);
  const change = "status = 'completed', failure = 'null', sha256 = $3, bytes = $4, modified_ms = $5";
  return markFile(scope, file.path, change, [file.sha256, sizeOf(known, file), file.modifiedMs]);
}
