import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { attempt } from "../../platform/errors.js";
import { makeFolder } from "../../platform/files/make-folder.js";
import { sha256 } from "../../platform/hash.js";

/** Below this, hashing a file costs no more than reading a note about it. */
const SMALL_FILE_BYTES = 2 ** 20;

export async function hashFile(path: string, signal: AbortSignal | undefined): Promise<string> {
  const hash = createHash("sha256");
  const buffer = Buffer.alloc(2 ** 20);
  const file = await open(path);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return hash.digest("hex");
      hash.update(buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}

/**
 * A file's SHA-256, read again only when its size or times have changed since it was noted in `assetsFolder`. Small
 * reads do not yield, or the models would not start until a busy thread had read its sources.
 */
export async function rememberedHash(path: string, assetsFolder: string, signal?: AbortSignal): Promise<string> {
  const real = realpathSync(path);
  const { size, mtimeMs, ctimeMs } = statSync(real);
  if (size < SMALL_FILE_BYTES) return sha256(readFileSync(real));
  const state = `${size} ${mtimeMs} ${ctimeMs}`;
  const notePath = join(assetsFolder, "hashes", sha256(real));
  const [notedState, notedHash] = (attempt(() => readFileSync(notePath, "utf8")) ?? "").split("\n");
  if (notedState === state && notedHash?.length === 64) return notedHash;

  const hash = await hashFile(real, signal);
  try {
    makeFolder(dirname(notePath));
    await writeFile(notePath, `${state}\n${hash}`);
  } catch {
    // Without the note, the next start only takes longer.
  }
  return hash;
}
