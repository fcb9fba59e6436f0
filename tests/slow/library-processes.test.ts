import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { open } from "../library/open.js";
import { countMatches } from "../library/store-contract.js";
import { command, start } from "../support/command.js";
import { gate } from "../support/gate.js";
import { openAiServer } from "../support/openai-server.js";
import { jsonLines, scratch } from "../support/scratch.js";

const report = (name) =>
  Array.from({ length: 12 }, (_, part) => `Part ${part} of the harbour report ${name}.`).join(" ");
const folderOf = (prefix) =>
  scratch({
    ...Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`${prefix}${n}.txt`, report(`${prefix}${n}`)])),
    "log.jsonl": jsonLines(Array.from({ length: 200 }, (_, n) => ({ id: n, text: report(`${prefix}log${n}`) }))),
  });

async function setUp(embeddings) {
  const server = await openAiServer(undefined, { embeddings });
  const home = scratch();
  const env = {
    ...server.env,
    RESEARCH_HOME: home,
    RESEARCH_MODELS_EMBEDDER: "openai:words",
    RESEARCH_CHUNKING_SIZE_TOKENS: "40",
  };
  return { server, home, env };
}

/** Each completed document has all its chunks in the index, and no other document has any. */
async function expectWhole({ list, library }) {
  const rows = await list();
  const chunks = rows.reduce((total, row) => total + row.chunks, 0);
  expect(rows.filter(({ status, chunks }) => (status === "completed") !== chunks > 1)).toEqual([]);
  expect(await countMatches(library.store, "harbour")).toBe(chunks);
  const spaces = new Map();
  for (const { embedder, chunks } of rows) if (chunks > 0) spaces.set(embedder, (spaces.get(embedder) ?? 0) + chunks);
  expect(await library.store.spaces()).toEqual(spaces);
  return rows;
}

test("kill -9 during add leaves whole documents, and the same command finishes the job", async () => {
  let onRequest = () => {};
  const { home, env } = await setUp(() => onRequest());
  const folder = folderOf("a");
  const watcher = open({}, { home, env });
  const counts: number[] = [];
  for (const [requests, delayMs] of [
    [1, 0],
    [4, 3],
    [4, 15],
    [4, 0],
  ]) {
    const { child, ended } = start(["library", "add", folder], { env });
    let seen = 0;
    onRequest = () => void (++seen === requests && sleep(delayMs).then(() => child.kill("SIGKILL")));
    const { stderr } = await ended;
    if (counts.length === 0) expect(stderr).toMatch(/search and ask now.* only keywords find 320 documents/);
    counts.push((await expectWhole(watcher)).filter(({ embedder }) => embedder).length);
  }
  expect(counts.some((count) => count > 0 && count < 320)).toBe(true);
  expect((await command(["library", "list"], { env })).stdout).toContain(
    `Only keywords find ${320 - counts.at(-1)} doc`,
  );
  onRequest = () => {};
  expect((await command(["library", "add", folder], { env })).code).toBe(0);
  expect((await expectWhole(watcher)).map(({ embedder }) => embedder)).toEqual(Array(320).fill("openai:words"));
});

test("processes add to a new library at once, while another searches", async () => {
  // Each batch of vectors waits for the next search, so that searches see them arrive on any machine.
  let nextSearch = gate();
  const { home, env } = await setUp(({ body }) => (body.input[0] === "harbour report" ? undefined : nextSearch.opened));
  const [a, b] = [folderOf("a"), folderOf("b")];
  const adding = [a, b, a].map((folder) => start(["library", "add", folder], { env }));
  await adding[0].printed("Indexing");
  const watcher = open({}, { home, env });
  const ended = Promise.all(adding.map((process) => process.ended));
  const matches = new Set();
  while (!(await Promise.race([ended, sleep(30)]))) {
    await watcher.search("harbour report", { rerank: false });
    matches.add((await watcher.library.store.spaces()).get("openai:words"));
    nextSearch.open();
    nextSearch = gate();
  }
  expect((await ended).map(({ code, stderr }) => code && stderr)).toEqual([0, 0, 0]);
  expect(matches.size).toBeGreaterThan(2);
  expect((await expectWhole(watcher)).map(({ embedder }) => embedder)).toEqual(Array(640).fill("openai:words"));
});

test("the commands, as a user types them", async () => {
  const cwd = scratch({ "Año 2024/Tide Tables.MD": "# Tides\n\nHigh water is at six.", "Año 2024/empty.txt": "" });
  const env = { RESEARCH_HOME: scratch(), RESEARCH_NO_MODELS: "1" };
  const run = async (...words) => {
    const { code, stdout } = await command(["library", ...words, "--json"], { cwd, env });
    return { code, value: JSON.parse(stdout) };
  };
  expect(await run("list")).toEqual({ code: 0, value: [] });
  expect(await run("search", "tide")).toMatchObject({ code: 2, value: { error: { code: "library-missing" } } });
  expect(await run("add", "nowhere")).toMatchObject({ code: 2, value: { error: { code: "source-missing" } } });
  expect(await run("add", ".", "--library", "../x")).toMatchObject({ code: 2 });
  expect(await run("add", "--tag", "Sea", "Año 2024")).toMatchObject({
    code: 3,
    value: { counts: { added: 1, failed: 1 } },
  });
  const { value: listed } = await run("list");
  expect(listed).toMatchObject([
    { file_name: "Tide Tables.MD", status: "completed", tags: ["sea"] },
    { file_name: "empty.txt", status: "failed" },
  ]);
  const { id } = listed[0];
  expect((await run("show", id)).value.text).toBe("# Tides\n\nHigh water is at six.\n");
  expect((await run("search", "high", "water", "--tag", "sea")).value.results).toMatchObject([
    { chunk_id: `${id}:0`, document_id: id, content: expect.stringContaining("six"), metadata: { title: "Tides" } },
  ]);
  expect(await run("search", "2024", "--top-k", "many")).toMatchObject({
    code: 2,
    value: { error: { code: "usage" } },
  });
  expect(await run("remove", id)).toEqual({ code: 0, value: { removed: [id] } });
  expect((await run("search", "water")).value).toEqual({ results: [] });
});
