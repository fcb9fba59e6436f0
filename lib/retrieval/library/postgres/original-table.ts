import { partsOf } from "../store/finished-file.js";
import type { FinishedFile } from "../store/library-store.js";
import type { Scope } from "./schema.js";

// The original of a file that has grown is that of its base, followed by parts of its own.

export async function writeOriginal(
  { query, library }: Scope,
  { sha256, content, grownFrom }: Pick<FinishedFile, "sha256" | "content" | "grownFrom">,
): Promise<void> {
  const select = "SELECT part FROM research.library_originals WHERE library = $1 AND sha256 = $2 LIMIT 1";
  if ((await query(select, [library, sha256])).length > 0) return;
  if (grownFrom)
    await query("INSERT INTO research.library_grown_originals VALUES ($1, $2, $3)", [library, sha256, grownFrom]);
  for (const [part, bytes] of partsOf(content).entries())
    await query("INSERT INTO research.library_originals VALUES ($1, $2, $3, $4)", [library, sha256, part, bytes]);
}

export async function readOriginal({ query, library }: Scope, sha256: string): Promise<Buffer | undefined> {
  const parts = await query<{ content: Buffer }>(
    `WITH RECURSIVE line(sha256, age) AS (
       VALUES ($2::text, 0) UNION ALL
       SELECT base, age + 1 FROM line JOIN research.library_grown_originals USING (sha256) WHERE library = $1)
     SELECT content FROM line JOIN research.library_originals USING (sha256) WHERE library = $1 ORDER BY age DESC, part`,
    [library, sha256],
  );
  return parts.length > 0 ? Buffer.concat(parts.map(({ content }) => content)) : undefined;
}

export async function dropUnusedOriginals({ query, library }: Scope): Promise<void> {
  for (const table of ["research.library_originals", "research.library_grown_originals"])
    await query(
      `WITH RECURSIVE used(sha256) AS (
         SELECT sha256 FROM research.library_files WHERE library = $1 UNION
         SELECT base FROM used JOIN research.library_grown_originals USING (sha256) WHERE library = $1)
       DELETE FROM ${table} WHERE library = $1 AND sha256 IN (
         SELECT sha256 FROM ${table} WHERE library = $1 EXCEPT SELECT sha256 FROM used)`,
      [library],
    );
}
