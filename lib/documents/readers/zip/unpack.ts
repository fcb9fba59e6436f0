import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { type Entry, fromBuffer, type Options, type ZipFile } from "yauzl";
import { messageOf } from "../../../errors.js";
import { UnreadableFile } from "../../read-text.js";
import type { FileContent, ReadingContext } from "../reader.js";
import { lockedError } from "../refusals.js";

type Unpacking = Pick<ReadingContext, "unpacks">;

const MAX_ENTRIES = 20_000;

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on("entry", (entry: Entry) => entries.push(entry));
    zip.on("end", () => resolve(entries)).on("error", reject);
  });
}

export interface ZipEntry {
  name: string;
  isLocked: boolean;
  read(): Promise<Buffer>;
}

/**
 * The files of a zip. Their stated sizes count against the limit first, and yauzl stops a file as soon as it passes its
 * stated size, so a header that lies gains nothing.
 */
export async function openZip({ path, bytes }: FileContent, context: Unpacking): Promise<ZipEntry[]> {
  const tooLarge = (reason: string) =>
    new UnreadableFile("input-too-large", path, reason, { hint: "Split it into smaller files." });
  const zip = await promisify<Buffer, Options, ZipFile>(fromBuffer)(bytes, { validateEntrySizes: true });
  if (zip.entryCount > MAX_ENTRIES) throw tooLarge(`it has ${zip.entryCount} parts, over the limit of ${MAX_ENTRIES}`);
  const entries = (await entriesOf(zip)).filter(({ fileName }) => !fileName.endsWith("/"));
  context.unpacks(entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0));
  const open = promisify<Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
  return entries.map((entry) => ({
    name: entry.fileName,
    isLocked: entry.isEncrypted(),
    async read() {
      if (entry.isEncrypted()) throw lockedError(path);
      return buffer(await open(entry)).catch((error) => {
        throw /too many bytes/.test(messageOf(error)) ? tooLarge("it unpacks to more than its headers state") : error;
      });
    },
  }));
}

/** The XML parts of an office file, by name. Pictures stay packed. */
export async function unpackXml(file: FileContent, context: Unpacking): Promise<Map<string, Buffer>> {
  const parts = new Map<string, Buffer>();
  for (const entry of await openZip(file, context))
    if (/\.(?:xml|rels)$/i.test(entry.name)) parts.set(entry.name, await entry.read());
  return parts;
}
