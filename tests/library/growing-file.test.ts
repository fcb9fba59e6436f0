import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendedLines } from "../../lib/documents/formats/plain/appended-lines.js";
import { sha256 } from "../../lib/platform/hash.js";
import { syncLibrary } from "../../lib/retrieval/library/add-and-sync.js";
import { scratch } from "../support/scratch.js";
import { KEYWORDS, open } from "./open.js";

const line = (text, more = {}) => `${JSON.stringify({ text, ...more })}\n`;
const [TIDE, WIND, FOG] = ["The tide is high.", "The wind is north.", "Fog hides the 港."].map((text) => line(text));
const OLD = TIDE + WIND;
const dated = (date) => line(`The log of ${date}.`, { date });

/** What a file was, and what it becomes. */
const CHANGES = {
  "an appended line": [OLD, OLD + FOG],
  "one after CRLF, CR, blank and bad lines": [
    `${TIDE.trimEnd()}\r\n\r{oops\n\n${WIND}`,
    `${TIDE.trimEnd()}\r\n\r{oops\n\n${WIND}${FOG}`,
  ],
  "one after a last line with no end": [OLD.trimEnd(), OLD + FOG],
  "a repeated line": [OLD, OLD + TIDE],
  "an edit and an appended line": [OLD, TIDE.replace("high", "ebb.") + WIND + FOG],
  "a removal and two appended lines": [OLD, WIND + FOG + dated("2025-04-03")],
  "a reordering and an appended line": [OLD, WIND + TIDE + FOG],
  "a line that is cut off": [OLD, OLD + FOG + TIDE.slice(0, 12)],
  "the rest of such a line": [OLD + FOG.slice(0, 12), OLD + FOG],
  "a date that settles an earlier one": [dated("03/04/2025"), dated("03/04/2025") + dated("15/04/2025")],
  "a date that an earlier one settles": [dated("15/04/2025"), dated("15/04/2025") + dated("03/04/2025")],
};

test.each(Object.entries(CHANGES))(
  "after %s, sync leaves what a new library would hold",
  async (_, [before, after]) => {
    const path = join(scratch({ "log.jsonl": before }), "log.jsonl");
    const [synced, fresh] = [open(KEYWORDS), open(KEYWORDS)];
    await synced.add(path);
    writeFileSync(path, after);
    const [outcome] = await syncLibrary(synced.library, {});
    await fresh.add(path);
    const held = async ({ library: { store } }) => {
      const [{ addedAt, ...file }] = await store.files();
      const documents = (await store.documents()).sort((a, b) => a.id.localeCompare(b.id));
      return { file, documents, original: String(await store.original(file.sha256)) };
    };
    const wanted = await held(fresh);
    expect(await held(synced)).toEqual(wanted);
    expect(outcome).toMatchObject({ outcome: "updated", documents: wanted.documents.length });
  },
);

test("only the appended lines are read, under their own numbers, however long the lines before them are", async () => {
  const before = `${TIDE.repeat(20_000)}${line("港".repeat(800_000))}${WIND.trimEnd()}\r\n\r${TIDE}`;
  const path = join(scratch({ "log.jsonl": before + FOG }), "log.jsonl");
  const was = { bytes: Buffer.byteLength(before), sha256: sha256(before) };
  const appended = await appendedLines(path, was);
  expect([appended.sha256, String(appended.readable)]).toEqual([sha256(before + FOG), "\n".repeat(20_004) + FOG]);
  writeFileSync(path, before.replace("high", "HIGH") + FOG);
  expect(await appendedLines(path, was)).toBeUndefined();
});

test("a new line that runs on from the last spoils it, and the last good text stands", async () => {
  const path = join(scratch({ "log.jsonl": OLD.trimEnd() }), "log.jsonl");
  const { add, library, found } = open(KEYWORDS);
  await add(path);
  writeFileSync(path, OLD.trimEnd() + FOG);
  expect(await syncLibrary(library, {})).toMatchObject([{ outcome: "failed", documents: 2 }]);
  expect([await found("wind"), await found("fog")]).toEqual([["log.jsonl"], []]);
});
