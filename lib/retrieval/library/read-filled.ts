import type { DocumentReader } from "../../documents/document-reader.js";
import { readingVersion } from "../../documents/formats/formats.js";
import type { FileContent } from "../../documents/reading/reader.js";
import { ResearchError } from "../../platform/errors.js";
import type { Library } from "./library.js";
import type { ReadDocument, StoredDocument } from "./store/library-store.js";

/** A document's fields are read with each of its passages, and an archive can leave out thousands of pictures. */
const MOST_NOTICES = 100;

/** The documents of a file that hold words. */
export async function readFilled(
  file: FileContent,
  reader: DocumentReader,
  library: Pick<Library, "notify">,
): Promise<ReadDocument[]> {
  const { path, location } = file;
  const { documents, notices } = await reader.read(file);
  const filled = documents.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  if (filled.length === 0)
    throw new ResearchError("source-unreadable", `${path} holds no words.`, {
      hint: "Check that it is the right file.",
    });
  const [empty, more] = [documents.length - filled.length, notices.length - MOST_NOTICES];
  const leftOut = [
    ...notices.slice(0, MOST_NOTICES),
    ...(more > 0 ? [`${location}: there are ${more} more such notices.`] : []),
    ...(empty > 0 ? [`${location}: ${empty} of its documents are empty, and were left out.`] : []),
  ];
  for (const notice of leftOut) library.notify(notice);
  const version = readingVersion(path);
  return filled.map((document, index) => ({
    ...document,
    ...(version > 1 && { readingVersion: version }),
    ...(index === 0 && leftOut.length > 0 && { leftOut }),
  }));
}

/** Whether today's reader may find another text in the file than is stored. */
export const isOutdated = ({ path, fields }: StoredDocument) => (fields.readingVersion ?? 1) < readingVersion(path);
