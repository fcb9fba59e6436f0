import type { Sqlite } from "../../../platform/storage/sqlite.js";
import { partsOf } from "../store/finished-file.js";
import type { FinishedFile } from "../store/library-store.js";

// The original of a file that has grown is that of its base, followed by parts of its own.

export function writeOriginal(database: Sqlite, { sha256, content, grownFrom }: FinishedFile): void {
  if (database.all("SELECT part FROM originals WHERE sha256 = ? LIMIT 1", [sha256]).length > 0) return;
  if (grownFrom) database.run("INSERT INTO grown_originals VALUES (?, ?)", [sha256, grownFrom]);
  for (const [part, bytes] of partsOf(content).entries())
    database.run("INSERT INTO originals VALUES (?, ?, ?)", [sha256, part, bytes]);
}

export function readOriginal(database: Sqlite, sha256: string): Buffer | undefined {
  const parts = database.all<{ content: ArrayBuffer }>(
    `WITH RECURSIVE line(sha256, age) AS (
       VALUES (?, 0) UNION ALL SELECT base, age + 1 FROM line JOIN grown_originals USING (sha256))
     SELECT content FROM line JOIN originals USING (sha256) ORDER BY age DESC, part`,
    [sha256],
  );
  return parts.length > 0 ? Buffer.concat(parts.map(({ content }) => Buffer.from(content))) : undefined;
}

export function dropUnusedOriginals(database: Sqlite): void {
  for (const table of ["originals", "grown_originals"])
    database.exec(`WITH RECURSIVE used(sha256) AS (
        SELECT sha256 FROM files WHERE sha256 IS NOT NULL UNION SELECT base FROM used JOIN grown_originals USING (sha256))
      DELETE FROM ${table} WHERE sha256 NOT IN used`);
}
