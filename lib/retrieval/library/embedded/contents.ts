import type { Sqlite } from "../../../platform/storage/sqlite.js";
import type { Chunk, EmbedderRecord, IndexedDocument } from "../store/library-store.js";
import { connect } from "./embedded-store.js";
import { readFiles, readRoots } from "./file-table.js";
import { readOriginal } from "./original-table.js";
import { readFact } from "./schema.js";
import { storeError } from "./store-errors.js";
import { readVectors } from "./vector-table.js";

const BATCH_CHUNKS = 500;

type Row = Pick<IndexedDocument, "id" | "path" | "space" | "recipe"> & { fields: string; text: string };

function readWhole(database: Sqlite, number: number): IndexedDocument {
  const select = "SELECT id, path, space, recipe, fields, text FROM documents WHERE number = ?";
  const [{ fields, text, ...row }] = database.all<Row>(select, [number]) as [Row];
  const chunks = database.all<Chunk>(
    "SELECT start, end, char_start AS charStart, heading, context, text, key FROM chunks WHERE document = ? ORDER BY position",
    [number],
  );
  const keys = chunks.map(({ key }) => key);
  const vectors = row.space === null ? new Map() : readVectors(database, row.space, keys);
  return { ...row, document: { ...JSON.parse(fields), text }, chunks, vectors };
}

function contentsOf(database: Sqlite) {
  return {
    embedders: readFact<Record<string, EmbedderRecord>>(database, "embedders") ?? {},
    roots: readRoots(database),
    files: readFiles(database),
    removed: database.all<{ id: string; path: string }>("SELECT id, path FROM removed_documents"),
    original: (sha256: string) => readOriginal(database, sha256),
    /** In the order that they were stored in, which decides ties. */
    *documents() {
      const rows = database.all<{ number: number; chunks: number }>(
        "SELECT number, chunks FROM documents ORDER BY number",
      );
      let batch: IndexedDocument[] = [];
      let size = 0;
      for (const [index, { number, chunks }] of rows.entries()) {
        batch.push(readWhole(database, number));
        size += chunks;
        if (size < BATCH_CHUNKS && index < rows.length - 1) continue;
        yield { batch, share: (index + 1) / rows.length };
        [batch, size] = [[], 0];
      }
    },
  };
}

export type Contents = ReturnType<typeof contentsOf>;

/** All that an embedded library holds, as it stood at one moment. */
export async function usingContents<Result>(path: string, work: (contents: Contents) => Promise<Result>) {
  const database = connect(path);
  try {
    database.exec("BEGIN");
    return await work(contentsOf(database));
  } catch (error) {
    throw storeError(error, path);
  } finally {
    database.exec("ROLLBACK");
    database.close();
  }
}
