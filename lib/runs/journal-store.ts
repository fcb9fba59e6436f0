import { appendFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import { ResearchError } from "../errors.js";
import { isRecord, parseJson } from "../json.js";
import { makeFolder } from "../storage/make-folder.js";
import { readIfPresent, replaceFile, writing } from "./files.js";
import type { Lease } from "./lease.js";

/** Where a journal's lines and large bodies are kept. */
export interface JournalStore {
  /** Every whole line, parsed. A torn last line is dropped. */
  load(): Promise<unknown[]>;
  readBody(sha256: string): Promise<string | undefined>;
  /** Can forbid, by throwing, a call that the journal has no answer to. */
  beforeLiveCall?(step: string, kind: string): void;
  /** Stores the bodies, then the line that names them. */
  append(line: object, bodies: ReadonlyMap<string, string>): Promise<void>;
}

const journalPath = (folder: string) => join(folder, "journal.jsonl");

export const journalDamaged = (message: string) =>
  new ResearchError("journal-damaged", message, {
    hint: "Run again with --fresh, which moves this folder aside and starts anew.",
  });

function parseLine(line: string, index: number, folder: string): unknown {
  const value = parseJson(line);
  if (isRecord(value)) return value;
  throw journalDamaged(`Line ${index + 1} of ${journalPath(folder)} is not a JSON object.`);
}

/** The journal's first line, read without taking the lock. */
export async function readFirstLine(folder: string): Promise<unknown> {
  const bytes = await readIfPresent(journalPath(folder));
  const end = bytes?.indexOf("\n") ?? -1;
  return bytes && end >= 0 ? parseLine(bytes.toString("utf8", 0, end), 0, folder) : undefined;
}

export function fileJournalStore(folder: string, lease: Lease): JournalStore {
  const path = journalPath(folder);
  // One chain keeps lines whole. After a failed append it stays rejected, so nothing is written behind a torn line.
  let appended: Promise<void> = Promise.resolve();
  return {
    async load() {
      const bytes = (await readIfPresent(path)) ?? Buffer.alloc(0);
      const whole = bytes.lastIndexOf("\n") + 1;
      if (whole < bytes.length) await writing(path, () => truncate(path, whole));
      const lines = bytes.toString("utf8", 0, whole).split("\n").slice(0, -1);
      return lines.map((line, index) => parseLine(line, index, folder));
    },
    readBody: async (sha256) => (await readIfPresent(join(folder, "journal", sha256)))?.toString("utf8"),
    append(line, bodies) {
      appended = appended.then(() =>
        writing(path, async () => {
          await lease.assertHeld();
          if (bodies.size > 0) makeFolder(join(folder, "journal"));
          for (const [sha256, body] of bodies) await replaceFile(join(folder, "journal", sha256), body);
          await appendFile(path, `${JSON.stringify({ ...line, lease: lease.token })}\n`);
        }),
      );
      return appended;
    },
  };
}
