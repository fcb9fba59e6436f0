import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { bestWindow } from "../../lib/retrieval/library/best-window.js";
import { rivalsIn, settleRivals } from "../../lib/retrieval/library/close-calls.js";
import { fuseCandidates } from "../../lib/retrieval/library/fuse-candidates.js";
import { tinyModel } from "../models/tiny-model.js";
import { research } from "../support/runs.js";
import { jsonLines, scratch } from "../support/scratch.js";
import { KEYWORDS, open } from "./open.js";

const FILLER = "The committee then turned to the minutes of its last meeting and approved them. ";

test("with the real models: meaning, keywords, reranking, and field case 17", async () => {
  const { add, search, found, list, library, home } = open({ require_models: true, chunking: { size_tokens: 2048 } });
  const embedder = await library.embedders.of("english");
  await add(
    scratch({
      "a.txt": "The physician prescribed antibiotics for the infection.",
      "b.txt": "Release 2026.4.10 of the C++ client adds gpt-oss:20b.",
      "c.txt": `${FILLER.repeat(60)}The lighthouse keeper is paid forty crowns a week.`,
    }),
  );
  expect((await list()).map(({ chunks }) => chunks)).toEqual([1, 1, 1]);
  expect(await library.embedders.of("english")).toBe(embedder);
  expect(await found("doctor gave medicine", { mode: "keyword" })).toEqual([]);
  expect(await found("doctor gave medicine")).toEqual(["a.txt"]);
  expect(await found("zzqx")).toEqual([]);
  for (const word of ["2026.4.10", "C++", "gpt-oss:20b"]) expect((await found(word))[0]).toBe("b.txt");
  const long = `What is the lighthouse keeper paid? ${"I would very much like to know. ".repeat(200)}`;
  const [best] = await search(long, { rerank: "all" });
  expect(best.metadata).toMatchObject({ file_name: "c.txt", scores: { rerank: expect.any(Number) } });
  expect((await search("keeper", { rerank: false }))[0].metadata.scores.rerank).toBeNull();
  expect(await found("antibiotics client", { minScore: 2 })).toEqual([]);

  const logits = (results) => results.map(({ metadata }) => metadata.scores.rerank);
  expect(logits(await search("What is the lighthouse keeper paid?"))).toEqual([null]);
  await add(
    scratch({
      "asks.txt": "Who built the Norholm bridge? Who built the Norholm bridge is often asked.",
      "tells.txt": "The Norholm bridge was built by the engineer Ada Voss.",
    }),
  );
  const close = "Who built the Norholm bridge?";
  expect(logits(await search(close))).toEqual([expect.any(Number), expect.any(Number)]);
  const deep = open({ require_models: true, retrieval: { rerank_depth: 5 } }, { home });
  expect(logits(await deep.search("What is the lighthouse keeper paid?"))).toEqual([expect.any(Number)]);
});

test("rivals for first place are reordered among themselves, and scores still fall", () => {
  const ranking = (...scores) => scores.map((score, found) => ({ found, score, scores: { rerank: null } }));
  expect(rivalsIn(ranking(1, 0.8, 0.79))).toEqual([]);
  expect(rivalsIn(ranking(1, 1, 1, 1, 1))).toHaveLength(4);
  const hits = ranking(1, 0.95, 0.9, 0.5);
  const [first, , third] = rivalsIn(hits);
  const settled = (...logits) =>
    settleRivals(hits, new Map([first, third].map((hit, at) => [hit, logits[at]]))).map((hit) => [
      hit.found,
      hit.score,
      hit.scores.rerank,
    ]);
  expect(settled(-2, 6)).toEqual([
    [2, 1, 6],
    [1, 0.95, null],
    [0, 0.9, -2],
    [3, 0.5, null],
  ]);
  expect(settled(5, 6)[0]).toEqual([0, 1, 5]);
});

test("the reranker is shown the title and the sentences about the query, or else the whole chunk", () => {
  const chunk = { context: "Minutes", text: `${FILLER.repeat(20)}The keeper is paid weekly. ${FILLER.repeat(20)}` };
  const window = bestWindow(chunk, new Map([["keeper", 1]]));
  expect(window).toMatch(/^Minutes\nThe committee .*The keeper is paid weekly\.$/);
  expect(window.length).toBeLessThan(410);
  expect(bestWindow(chunk, new Map([["salary", 1]]))).toBe(`Minutes\n${chunk.text}`);
});

test("if the reranker cannot be had, the search pauses, and works once it is back", async () => {
  const reranker = scratch();
  const { add, found } = open({ models: { reranker } });
  await add(scratch({ "a.txt": "The ferry sails at noon.", "b.txt": "The ferry is blue." }));
  await expect(found("when does the ferry sail")).rejects.toMatchObject({ code: "model-unavailable", exitCode: 4 });
  cpSync(scratch(tinyModel({ labels: ["score"] })), reranker, { recursive: true });
  expect(await found("when does the ferry sail")).toEqual(["a.txt", "b.txt"]);
});

test("a result's offsets are code points of the stored text, and short words are found in unspaced text", async () => {
  const { add, search, library } = open({ ...KEYWORDS, chunking: { size_tokens: 32, overlap_tokens: 0 } });
  await add(
    scratch({
      "港.md": `${"𠮷田さんは毎朝、港の様子を見に行きます。".repeat(3)}\n\n# 潮位\n\n今朝の満潮は六時でした。`,
    }),
  );
  const [{ document_id, content, metadata }, ...others] = await search("満潮");
  const text = [...(await library.store.text(document_id))];
  expect([text.slice(metadata.char_start, metadata.char_end).join(""), metadata.heading]).toEqual([content, "潮位"]);
  expect(others).toEqual([]);
});

test.each(["", " \n"])("the query %j is refused", async (query) => {
  await expect(open(KEYWORDS).search(query)).rejects.toMatchObject({ code: "input-invalid" });
});

test("weights and the kind of fusion decide the order", () => {
  const candidates = [
    { chunk: 1, keyword: 10, cosine: 0.5, space: "s" },
    { chunk: 2, keyword: 1, cosine: 0.6, space: "s" },
    { chunk: 3, keyword: 0, cosine: 0.1, space: "s" },
    { chunk: 4, keyword: 7, cosine: null, space: null },
  ];
  const order = (fusion, semantic_weight, trust = 1) =>
    fuseCandidates(candidates, new Map([["s", { floor: 0.3, trust }]]), {
      fusion,
      semantic_weight,
      keyword_weight: 1 - semantic_weight,
    }).map(({ chunk }) => chunk);
  expect(order("scores", 0.5)).toEqual([1, 4, 2]);
  expect(order("scores", 0.9)).toEqual([2, 1, 4]);
  expect(order("scores", 0.9, 0.1)).toEqual([1, 4, 2]);
  expect(order("ranks", 0.5)).toEqual([1, 2, 4]);
});

test.each(["scores", "ranks"])("by %s, an unrelated chunk gains nothing on those that await a vector", (fusion) => {
  const candidates = [
    { chunk: 1, keyword: 2, cosine: 0.1, space: "s" },
    { chunk: 2, keyword: 10, cosine: null, space: null },
    { chunk: 3, keyword: 3, cosine: null, space: null },
  ];
  const settings = { fusion, semantic_weight: 0.5, keyword_weight: 0.5 };
  const fused = fuseCandidates(candidates, new Map([["s", { floor: 0.3, trust: 1 }]]), settings);
  expect(fused.map(({ chunk }) => chunk)).toEqual([2, 3, 1]);
});

test("research reads the default library when no source is named, and logs what a filter left out", async () => {
  const { add, home } = open(KEYWORDS);
  const article = (site, published_at, text) => ({ url: `https://${site}.example/`, tier: "B", published_at, text });
  const corpus = jsonLines([
    article("one", "2024-03-01", "Norvexa reduces migraine attacks."),
    article("two", "2024-03-02", "Migraine attacks are reduced by Norvexa, the records show."),
    article("old", "2010-01-01", "Norvexa does not reduce migraine attacks."),
  ]);
  await add(scratch({ "corpus.jsonl": corpus }));
  const run = await research("Does Norvexa reduce migraine attacks?", [], {
    ...KEYWORDS,
    home,
    sources: [],
    offline: true,
    since: "2020-01-01",
  });
  expect([run.headline.status, run.pack.settings.sources]).toEqual(["VERIFIED", ["library:default"]]);
  expect(run.rows("search_log")[0].passed_over).toMatchObject([{ url: "https://old.example/" }]);
});
