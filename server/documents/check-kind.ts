import { open } from "node:fs/promises";
import { extname } from "node:path";
import { READABLE_EXTENSIONS, readerFor } from "../../lib/documents/formats.js";
import { decodeText } from "../../lib/documents/read-text.js";
import { docxReader } from "../../lib/documents/readers/docx.js";
import { pdfReader } from "../../lib/documents/readers/pdf.js";
import { ResearchError } from "../../lib/errors.js";
import unread from "./data/unread-kinds.json" with { type: "json" };

const END_BYTES = 64 * 1024;
const HEAD_BYTES = 4096;
/** The container of Word 97 files, and of a .docx with a password. */
const OLD_OFFICE = "d0cf11e0";

/** Both ends of a file, since a zip lists its parts last. */
async function endsOf(path: string, size: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const ends = Buffer.alloc(Math.min(size, 2 * END_BYTES));
    const head = Math.min(size, END_BYTES);
    await file.read(ends, 0, head, 0);
    await file.read(ends, head, ends.length - head, size - (ends.length - head));
    return ends;
  } finally {
    await file.close();
  }
}

function isText(bytes: Buffer): boolean {
  try {
    decodeText({ path: "", bytes: bytes.subarray(0, HEAD_BYTES) });
    return true;
  } catch {
    return false;
  }
}

function mayBeRead(name: string, bytes: Buffer): boolean {
  const start = bytes.toString("hex", 0, 8);
  const extension = extname(name).toLowerCase();
  if (start.startsWith(OLD_OFFICE)) return extension === ".docx";
  const reader = readerFor({ path: name, location: name, bytes });
  if (reader.recognises?.(bytes)) return true;
  if (unread.signatures.split(" ").some((signature) => start.startsWith(signature))) return false;
  if (unread.extensions.split(" ").includes(extension)) return false;
  // A damaged one is taken, and then fails with its cause.
  return reader === pdfReader || reader === docxReader || isText(bytes);
}

/** Refuses an empty file, and one of a kind that no reader takes. Content counts before the extension. */
export async function checkKind(path: string, { fileName, bytes }: { fileName: string; bytes: number }) {
  if (bytes === 0)
    throw new ResearchError("input-invalid", `${fileName} is empty.`, {
      hint: "Check that it is the file that you meant.",
    });
  if (!mayBeRead(fileName, await endsOf(path, bytes)))
    throw new ResearchError("source-unsupported", `${fileName} is of a kind that cannot be read.`, {
      hint: `Convert it to one of ${READABLE_EXTENSIONS.replace(" .doc,", "")}.`,
    });
}
