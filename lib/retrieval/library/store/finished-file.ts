import type { FinishedFile, StoredFile } from "./library-store.js";

const PART_BYTES = 8 * 1024 * 1024;

/** Another process may have taken the same growth first. */
export const canComplete = (known: StoredFile, { grownFrom, sha256 }: FinishedFile) =>
  known.status !== "removed" && (!grownFrom || known.sha256 === grownFrom || known.sha256 === sha256);

export function sizeOf(known: StoredFile, { grownFrom, content }: FinishedFile): number {
  if (!grownFrom) return content.length;
  return (known.bytes ?? 0) + (known.sha256 === grownFrom ? content.length : 0);
}

/** An original as it is stored. */
export const partsOf = (content: Buffer) =>
  Array.from({ length: Math.ceil(content.length / PART_BYTES) }, (_, part) =>
    content.subarray(part * PART_BYTES, (part + 1) * PART_BYTES),
  );
