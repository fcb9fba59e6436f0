import { stat } from "node:fs/promises";
import type { DocumentReader } from "../../documents/document-reader.js";
import { readerByName } from "../../documents/formats/formats.js";
import { appendedLines } from "../../documents/formats/plain/appended-lines.js";
import { jsonLinesReader } from "../../documents/formats/plain/json-lines.js";
import { MEGABYTE } from "../../platform/files/read-text.js";
import type { Library } from "./library.js";
import { isOutdated, readFilled } from "./read-filled.js";
import { withIds } from "./store/ids.js";
import type { StoredFile } from "./store/library-store.js";

/**
 * The new documents of a corpus that has only grown. Whatever else has happened to it, and whatever is amiss with the
 * new lines, is left to a reading of the whole, which has the words for it.
 */
export async function readGrowth(file: StoredFile, reader: DocumentReader, library: Library) {
  const { store, runtime } = library;
  const { path, location, bytes, sha256, status, failure, elsewhere } = file;
  if (readerByName(path) !== jsonLinesReader || status !== "completed" || failure || elsewhere || !bytes || !sha256)
    return undefined;
  const { size = 0, mtimeMs = 0 } = (await stat(path).catch(() => undefined)) ?? {};
  if (size <= bytes || size > runtime.settings.reading.max_json_lines_mb * MEGABYTE) return undefined;
  const { count, first } = await store.holdings(path);
  if (!first || isOutdated(first) || first.fields.location.replace(/:\d+$/, "") !== location) return undefined;

  const appended = await appendedLines(path, { bytes, sha256 }).catch(() => undefined);
  if (!appended) return undefined;
  const silent = { notify: () => {} };
  const filled = await readFilled({ path, location, bytes: appended.readable }, reader, silent).catch(() => undefined);
  if (!filled || filled[0]?.leftOut) return undefined;
  const documents = withIds(file, filled);
  // The id of a repeated document counts those before it.
  if (await store.knowsAny(documents.map(({ id }) => id))) return undefined;
  const finished = {
    ...{ path, content: appended.added, sha256: appended.sha256, grownFrom: sha256 },
    ...{ modifiedMs: Math.floor(mtimeMs), documentIds: documents.map(({ id }) => id) },
  };
  return { documents, finished, bytes: bytes + appended.added.length, count: count + documents.length };
}
