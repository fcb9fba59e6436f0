import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { syncLibrary } from "../../lib/retrieval/library/add-and-sync.js";
import { removeDocuments } from "../../lib/retrieval/library/remove.js";
import { describeLibrary } from "../../lib/retrieval/sources/library-source.js";
import { openAiServer } from "../support/openai-server.js";
import { jsonLines, scratch } from "../support/scratch.js";
import { KEYWORDS, open, outcomes } from "./open.js";

const NOTES = {
  "tides.md": "# Tides\n\nThe spring tide floods the quay.",
  "wind.txt": "A north wind closes the ferry.",
};
const sync = async ({ library }, options = {}) => outcomes(await syncLibrary(library, options));
const REMOTE = { models: { embedder: "openai:words" } };
const sent = ({ requests }) => requests.flatMap(({ body }) => body.input);

test("adding is idempotent, a copy is not indexed twice, and a bad file stops nothing", async () => {
  const bad = { "bad.jsonl": "{oops", "empty.txt": "", "fake.pdf": "%PDF-1.4 nothing more", "code.ts": "let a;" };
  const folder = scratch({ ...NOTES, ...bad, "wind 2.txt": NOTES["wind.txt"] });
  const { add, list, found } = open(KEYWORDS);
  const rest = { "bad.jsonl": "failed", "empty.txt": "failed", "fake.pdf": "failed", "code.ts": "skipped" };
  expect(await add(folder)).toEqual({ "tides.md": "added", "wind 2.txt": "duplicate", "wind.txt": "added", ...rest });
  const listed = await list();
  expect(listed.map(({ status, error }) => error?.message ?? status)).toEqual([
    expect.stringMatching(/bad\.jsonl, line 1/),
    expect.stringContaining("it is empty"),
    expect.stringContaining("damaged"),
    "completed",
    "completed",
  ]);
  expect(await add(folder)).toMatchObject({ "tides.md": "unchanged", "wind 2.txt": "duplicate", ...rest });
  expect(await list()).toEqual(listed);
  expect(await found("ferry")).toEqual(["wind.txt"]);
});

test("field case 16: after an edit or a deletion the old text is no longer served", async () => {
  const folder = scratch({ ...NOTES, "fog.jsonl": jsonLines([{ text: "Fog hides the buoy." }]) });
  const opened = open(KEYWORDS);
  await opened.add(folder, { tags: ["port"] });
  const [{ document_id }] = await opened.search("quay");
  writeFileSync(join(folder, "tides.md"), "# Tides\n\nThe spring tide floods the pier.");
  writeFileSync(join(folder, "fog.jsonl"), "{Fog hides the buoy.");
  writeFileSync(join(folder, "ice.md"), "Ice blocks the lock.");
  rmSync(join(folder, "wind.txt"));
  expect(await sync(opened)).toEqual({
    "tides.md": "updated",
    "wind.txt": "removed",
    "ice.md": "added",
    "fog.jsonl": "failed",
  });
  expect(await opened.found("quay ferry buoy")).toEqual(["fog.jsonl"]);
  await sync(opened, { force: true });
  expect(await opened.found("buoy")).toEqual([]);
  expect(await opened.search("pier")).toMatchObject([{ document_id }]);
  expect(await opened.found("ice", { filter: { tags: ["port"] } })).toEqual(["ice.md"]);
});

test("a folder that goes away keeps its documents, unless the sync is forced", async () => {
  const folder = join(scratch({ "notes/tides.md": NOTES["tides.md"] }), "notes");
  const opened = open(KEYWORDS);
  await opened.add(folder);
  renameSync(folder, `${folder}-away`);
  expect([await sync(opened), await opened.found("quay")]).toEqual([{ notes: "failed" }, ["tides.md"]]);
  expect(await sync(opened, { force: true })).toEqual({ "tides.md": "removed" });
  renameSync(`${folder}-away`, folder);
  expect(await sync(opened)).toEqual({ "tides.md": "added" });
});

test("a drive inside a folder is an outage, and a deletion or a move there is followed", async () => {
  const names = ["kept", "drive/a", "drive/deep/b", "only/c", "gone/d", "gone/e", "old/f", "old/g"];
  const folder = scratch(Object.fromEntries(names.map((name) => [`${name}.txt`, `Buoy ${name}.`])));
  const opened = open(KEYWORDS);
  await opened.add(folder);
  for (const name of ["drive", "only/c.txt", "gone"]) rmSync(join(folder, name), { recursive: true });
  renameSync(join(folder, "old"), join(folder, "new"));
  for (const name of ["drive", "old"]) mkdirSync(join(folder, name));
  const failed = (await syncLibrary(opened.library, {})).filter(({ error }) => error);
  expect(failed).toMatchObject([{ file_name: "drive", documents: 2, error: { code: "source-unavailable" } }]);
  expect((await opened.found("buoy")).sort()).toEqual(["a.txt", "b.txt", "f.txt", "g.txt", "kept.txt"]);
});

test.each([
  ["a.json", '{"buoys": [1, 2]}', '{"buoys": [3,', "failed"],
  ["a.csv", "name,depth\nnorth,120\n", "name,depth\nnorth,12", "failed"],
  ["a.csv", 'name,note\nnorth,"deep, cold"\n', 'name,note\nsouth,"deep, co', "failed"],
  ["a.csv", "name,depth\nnorth,120\nsouth,80\n", "name,depth\nnorth,120", "updated"],
  ["a.md", "The buoy is red. It is new.", "The buoy is red.", "updated"],
  ["a.md", "- buoy\n- quay\n", "- buoy", "updated"],
  ["a.jsonl", '{"text": "Buoy."}\noops\n', '{"text": "Quay."}\noops\n', "updated"],
])("%s, from %j to %j, is %s", async (name, before, after, outcome) => {
  const path = join(scratch({ [name]: before }), name);
  const opened = open(KEYWORDS);
  await opened.add(path);
  writeFileSync(path, after);
  expect([await sync(opened), await opened.list()]).toMatchObject([{ [name]: outcome }, [{ chunks: 1 }]]);
});

test("what was removed stays out through sync and edits, until it is added again", async () => {
  const lines = [
    { id: "a", text: "Fog hides the buoy." },
    { id: "b", text: "Fog delays the pilot." },
  ];
  const folder = scratch({ ...NOTES, "fog.jsonl": jsonLines(lines) });
  const opened = open(KEYWORDS);
  await opened.add(folder);
  const { store } = opened.library;
  await expect(removeDocuments(store, ["a", "nothing"])).rejects.toMatchObject({ code: "document-missing" });
  expect(await removeDocuments(store, ["a", "tides.md"])).toHaveLength(2);
  writeFileSync(join(folder, "fog.jsonl"), jsonLines([{ text: "Sleet." }, ...lines]));
  await sync(opened);
  expect(await opened.found("buoy quay")).toEqual([]);
  expect(await opened.found("pilot sleet")).toHaveLength(2);
  await opened.add(folder);
  expect(await opened.found("buoy quay")).toHaveLength(2);
});

test("only text that is new is sent to be embedded, through edits and moves", async () => {
  const server = await openAiServer();
  const lines = ["Fog hides the buoy.", "Ice blocks the lock."].map((text) => ({ text }));
  const folder = scratch({ "log.jsonl": jsonLines(lines) });
  const opened = open(REMOTE, { env: server.env });
  await opened.add(folder);
  rmSync(join(opened.home, "scores"), { recursive: true });
  mkdirSync(join(folder, "moved"));
  rmSync(join(folder, "log.jsonl"));
  writeFileSync(join(folder, "moved/log.jsonl"), jsonLines([{ text: "Rain fills the dock." }, ...lines]));
  await sync(open({}, { home: opened.home, env: server.env }));
  expect(sent(server)).toEqual(["Fog hides the buoy.", "Ice blocks the lock.", "Rain fills the dock."]);
});

test("another embedder is refused until a rebuild, which works from the stored text", async () => {
  const server = await openAiServer();
  const first = open(REMOTE, { env: server.env });
  const folder = scratch(NOTES);
  await first.add(folder);
  const second = open({ models: { embedder: "openai:other" } }, { home: first.home, env: server.env });
  const refusal = { code: "embedder-differs", hint: expect.stringContaining("--rebuild") };
  await expect(second.search("tide")).rejects.toMatchObject(refusal);
  await expect(second.add(folder)).rejects.toMatchObject(refusal);
  await sync(second, { rebuild: true });
  expect((await second.list()).map(({ embedder }) => embedder)).toEqual(["openai:other", "openai:other"]);
  expect((await second.found("north wind", { mode: "semantic" }))[0]).toBe("wind.txt");
  await expect(first.search("tide")).rejects.toMatchObject(refusal);
});

test("documents added with no model are found by keywords, and embedded by the next sync", async () => {
  const server = await openAiServer();
  const { home, add } = open(KEYWORDS);
  await add(scratch(NOTES));
  const later = open(REMOTE, { home, env: server.env });
  expect(await later.found("ferry", { rerank: false })).toEqual(["wind.txt"]);
  expect(later.notices).toEqual([expect.stringContaining("no vectors yet")]);
  await expect(later.found("ferry", { mode: "semantic" })).rejects.toThrow("no vectors yet");
  await sync(later);
  expect((await later.found("ferry", { mode: "semantic" }))[0]).toBe("wind.txt");
});

test("an embedding service that refuses leaves files to keywords, and the same call makes their vectors", async () => {
  let refusing = true;
  const server = await openAiServer(undefined, { embeddings: () => (refusing ? { status: 401 } : undefined) });
  const { add, list, found, library } = open(REMOTE, { env: server.env });
  const folder = scratch(NOTES);
  await expect(add(folder)).rejects.toMatchObject({ exitCode: 4 });
  expect(await list()).toMatchObject(Array(2).fill({ status: "completed", embedder: null }));
  expect(await found("ferry", { rerank: false })).toEqual(["wind.txt"]);
  const recorded = async () => (await describeLibrary(library, await library.store.documents())).record;
  const before = await recorded();
  refusing = false;
  expect(await add(folder)).toEqual({ "tides.md": "unchanged", "wind.txt": "unchanged" });
  expect(await list()).toMatchObject(Array(2).fill({ embedder: "openai:words" }));
  // A run that began meanwhile can be resumed.
  expect(await recorded()).toEqual(before);
});

test("a file over the limit fails with the limit named", async () => {
  const { add, list } = open({ ...KEYWORDS, reading: { max_file_mb: 0.001 } });
  await add(scratch({ "big.txt": "word ".repeat(1000) }));
  expect(await list()).toMatchObject([{ status: "failed", error: { code: "input-too-large" } }]);
});

test("what was removed does not come back through a copy, or with a folder that was away", async () => {
  const folder = join(scratch({ "notes/a.txt": NOTES["wind.txt"], "notes/b.txt": NOTES["wind.txt"] }), "notes");
  const opened = open(KEYWORDS);
  await opened.add(folder);
  expect(await opened.list()).toMatchObject([{ file_name: "a.txt", copies: [join(folder, "b.txt")] }]);
  await removeDocuments(opened.library.store, ["a.txt"]);
  renameSync(folder, `${folder}-away`);
  await sync(opened);
  renameSync(`${folder}-away`, folder);
  expect([await sync(opened), await opened.found("ferry")]).toEqual([{}, []]);
});

test("a copy takes over when its original is deleted, and add follows a rename but no deletion", async () => {
  const folder = scratch({ ...NOTES, "wind2.txt": NOTES["wind.txt"] });
  const opened = open(KEYWORDS);
  await opened.add(folder);
  rmSync(join(folder, "wind.txt"));
  expect(await sync(opened)).toMatchObject({ "wind.txt": "removed", "wind2.txt": "added" });
  renameSync(join(folder, "wind2.txt"), join(folder, "wind3.txt"));
  rmSync(join(folder, "tides.md"));
  await opened.add(folder);
  expect((await opened.found("ferry quay")).sort()).toEqual(["tides.md", "wind3.txt"]);
});

test("removing a corpus's only document leaves the file followed, as is one that the walk no longer reaches", async () => {
  const first = { id: "a", text: "Fog hides the buoy." };
  const folder = scratch({ "sub/sources.jsonl": jsonLines([first]) });
  const opened = open(KEYWORDS);
  await opened.add(folder);
  await removeDocuments(opened.library.store, ["a"]);
  writeFileSync(join(folder, "sub/audit_pack.json"), "{}");
  writeFileSync(join(folder, "sub/sources.jsonl"), jsonLines([first, { id: "b", text: "Fog delays the pilot." }]));
  await sync(opened);
  expect((await opened.search("fog")).map(({ metadata }) => metadata.doc_id)).toEqual(["b"]);
});

test("an edit that is added while the old text is being embedded is not overwritten", async () => {
  const folder = scratch({ "code.txt": "The code is zebra." });
  const quick = open(KEYWORDS);
  await quick.add(folder);
  const embeddings = async () => {
    writeFileSync(join(folder, "code.txt"), "The code is withheld.");
    await quick.add(folder);
  };
  const server = await openAiServer(undefined, { embeddings });
  await sync(open(REMOTE, { home: quick.home, env: server.env }));
  expect([await quick.found("zebra"), await quick.found("withheld")]).toEqual([[], ["code.txt"]]);
});
