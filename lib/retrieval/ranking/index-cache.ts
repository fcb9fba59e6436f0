import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { makeFolder } from "../../platform/files/make-folder.js";
import { sha256 } from "../../platform/hash.js";
import {
  INDEX_FORMAT,
  type IndexEntry,
  type KeywordIndex,
  keywordIndex,
  type PackedIndex,
  packIndex,
} from "./keyword-index.js";

const KEPT_FILES = 20;
const DIGEST_LENGTH = 32;
/** Finished indexes of any version, and drafts that a killed process left. Nothing else in the folder is touched. */
const OWN_FILE = /^[\da-f]{32}-[\da-f-]+\.(?:index|sqlite|draft)$/;

function keyOf(entries: readonly IndexEntry[]): string {
  const hash = createHash("sha256").update(`${INDEX_FORMAT} ${process.versions.v8}`);
  for (const { title, text } of entries) hash.update(`\0${title}\0${text}`, "utf16le");
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

/** The name holds the hash of the file's own bytes, which shows damage that would be read without complaint. */
const nameFor = (key: string, bytes: Buffer) => `${key}-${sha256(bytes).slice(0, DIGEST_LENGTH)}.index`;

async function load(folder: string, key: string): Promise<PackedIndex | undefined> {
  const name = (await readdir(folder)).find((name) => name.startsWith(key) && name.endsWith(".index"));
  if (!name) return undefined;
  const path = join(folder, name);
  const bytes = await readFile(path);
  if (name !== nameFor(key, bytes)) {
    await rm(path);
    return undefined;
  }
  await utimes(path, new Date(), new Date()).catch(() => undefined);
  return deserialize(bytes);
}

async function pruneLeastRecentlyUsed(folder: string): Promise<void> {
  const paths = (await readdir(folder)).filter((name) => OWN_FILE.test(name)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, usedMs: (await stat(path)).mtimeMs })));
  for (const { path } of files.sort((a, b) => b.usedMs - a.usedMs).slice(KEPT_FILES)) await rm(path, { force: true });
}

async function save(bytes: Buffer, folder: string, key: string): Promise<void> {
  makeFolder(folder, 0o700);
  const draft = join(folder, `${key}-${randomUUID()}.draft`);
  try {
    await writeFile(draft, bytes);
    await rename(draft, join(folder, nameFor(key, bytes)));
  } finally {
    await rm(draft, { force: true });
  }
  await pruneLeastRecentlyUsed(folder);
}

/** The index of exactly these entries. The folder only saves time: whatever goes wrong there, the index is built anew. */
export async function openCachedIndex(
  entries: readonly IndexEntry[],
  folder: string,
  signal?: AbortSignal,
): Promise<KeywordIndex> {
  const key = keyOf(entries);
  const cached = await load(folder, key).catch(() => undefined);
  if (cached) return keywordIndex(cached);
  const packed = await packIndex(entries, signal);
  await save(serialize(packed), folder, key).catch(() => undefined);
  return keywordIndex(packed);
}
