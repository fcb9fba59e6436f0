import { appendFile, readdir, rm, truncate } from "node:fs/promises";
import { join } from "node:path";
import { ResearchError } from "../platform/errors.js";
import { readIfPresent, replaceFile, writing } from "../platform/files/files.js";
import { makeFolder } from "../platform/files/make-folder.js";
import type { JournalStore } from "../platform/runtime/journal-store.js";
import { bodiesIn } from "./journal-bodies.js";
import { lineText, parseLines } from "./journal-line.js";
import type { Lease } from "./lease.js";

export const journalPath = (folder: string) => join(folder, "journal.jsonl");

export const journalDamaged = (message: string) =>
  new ResearchError("journal-damaged", message, {
    hint: "Start anew under another --task-id, or with --fresh, which moves this folder aside.",
  });

function parsed(texts: readonly string[], folder: string): unknown[] {
  const found = parseLines(texts);
  if ("lines" in found) return found.lines;
  throw journalDamaged(`Line ${found.line} of ${journalPath(folder)} ${found.cause}.`);
}

const bodyReader = (folder: string) => async (sha256: string) =>
  (await readIfPresent(join(folder, "journal", sha256)))?.toString("utf8");

/** The journal's first line, read without taking the lock. */
export async function readFirstLine<Header>(folder: string): Promise<Header | undefined> {
  const bytes = await readIfPresent(journalPath(folder));
  const end = bytes?.indexOf("\n") ?? -1;
  return bytes && end >= 0 ? (parsed([bytes.toString("utf8", 0, end)], folder)[0] as Header) : undefined;
}

/** The whole lines so far, read without taking the lock. */
export async function peekJournal(folder: string) {
  const bytes = (await readIfPresent(journalPath(folder))) ?? Buffer.alloc(0);
  const whole = bytes.lastIndexOf("\n") + 1;
  return {
    lines: parsed(bytes.toString("utf8", 0, whole).split("\n").slice(0, -1), folder),
    tornAt: whole < bytes.length ? whole : undefined,
    readBody: bodyReader(folder),
  };
}

export function fileJournalStore(folder: string, lease: Lease): JournalStore {
  const path = journalPath(folder);
  const bodyFolder = join(folder, "journal");
  // One chain keeps lines whole. After a failed write it stays rejected, so nothing is written behind a torn line.
  let written: Promise<void> = Promise.resolve();
  function write(bodies: ReadonlyMap<string, string>, writeLines: () => Promise<void>): Promise<void> {
    written = written.then(() =>
      writing(path, async () => {
        await lease.assertHeld();
        if (bodies.size > 0) makeFolder(bodyFolder);
        for (const [sha256, body] of bodies) await replaceFile(join(bodyFolder, sha256), body);
        await writeLines();
      }),
    );
    return written;
  }
  return {
    async load() {
      await written;
      const { lines, tornAt } = await peekJournal(folder);
      if (tornAt !== undefined) await writing(path, () => truncate(path, tornAt));
      return lines;
    },
    readBody: bodyReader(folder),
    append: (line, bodies) => write(bodies, () => appendFile(path, `${lineText({ ...line, lease: lease.token })}\n`)),
    replace: (lines, bodies) =>
      write(bodies, async () => {
        await replaceFile(path, lines.map((line) => `${lineText(line)}\n`).join(""));
        const named = new Set(lines.flatMap(bodiesIn));
        for (const name of await readdir(bodyFolder).catch(() => []))
          if (!named.has(name)) await rm(join(bodyFolder, name));
      }),
  };
}
