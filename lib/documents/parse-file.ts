import { buildDocument } from "./build-document.js";
import type { Document } from "./document.js";
import { withFetchedFields } from "./fetched-fields.js";
import { type Host, readRaw } from "./read-raw.js";
import type { FileContent } from "./readers/reader.js";

export interface ParsedFile {
  documents: Document[];
  notices: string[];
}

/** Reads a file on the calling thread, with no limit of its own. */
export async function parseFile(file: FileContent, host: Host): Promise<ParsedFile> {
  const { found, notices } = await readRaw(file, host);
  const built = found.map((raw) => buildDocument(file.url ? withFetchedFields(raw, file.url) : raw));
  const undated = built.filter(({ partialDate }) => partialDate !== null);
  if (undated[0]) {
    const others = undated.length > 1 ? `, nor are ${undated.length - 1} more like it` : "";
    notices.push(
      `${undated[0].document.location}: the date "${undated[0].partialDate}" names no day and is not used${others}.`,
    );
  }
  return { documents: built.map(({ document }) => document), notices };
}
