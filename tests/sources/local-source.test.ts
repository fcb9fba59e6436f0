import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readCorpus } from "../../lib/documents/corpus.js";
import type { Embedder } from "../../lib/models/roles/embedder.js";
import type { Reranker } from "../../lib/models/roles/reranker.js";
import { openLocalSource } from "../../lib/retrieval/sources/local-source.js";
import { scratch } from "../support/scratch.js";
import { NO_FILTERS, searchOver } from "./fixtures.js";

const many = (count: number, make: (index: number) => object) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Knows two meanings: the sea, and everything else. */
function seaEmbedder(seen: string[] = []): Embedder {
  return {
    async embed(texts) {
      seen.push(...texts);
      return texts.map((text) => Float32Array.from(/tide|ocean|潮/i.test(text) ? [1, 0] : [0, 1]));
    },
  };
}

describe("by keywords", () => {
  it("gives exact offsets after cleaning (field case 13)", async () => {
    const search = await searchOver([{ text: "# 𠮷\0\ud800\n\nDry land.\n\n# Sea\n\nThe tide turns." }]);
    const { passages } = await search("tide");
    expect(passages.map(({ document, start, end }) => document.text.slice(start, end))).toEqual([
      "Sea\n\nThe tide turns.",
    ]);
  });

  it("finds nothing in an empty corpus", async () => {
    expect((await (await searchOver([], { embedder: seaEmbedder() }))("tide")).ids).toEqual([]);
  });

  it("serves no edited or deleted text (field case 16)", async () => {
    const [folder, indexFolder] = [scratch({ "a.md": "The tide is low.", "b.md": "The tide is red." }), scratch()];
    const texts = async (query: string) => {
      const source = await openLocalSource(await readCorpus([folder]), { indexFolder });
      const { passages } = await source.search({ query, limit: 5, filters: NO_FILTERS });
      return passages.map(({ document }) => document.text.trim());
    };
    expect(await texts("tide")).toHaveLength(2);
    writeFileSync(join(folder, "a.md"), "The tide is big.");
    rmSync(join(folder, "b.md"));
    expect(await texts("tide")).toEqual(["The tide is big."]);
    expect(await texts("low red")).toEqual([]);
  });

  it.each([5, 400])("leaves out %i old hits before the cut, and keeps the undated (field case 19)", async (count) => {
    const search = await searchOver([
      ...many(count, (index) => ({ title: "Old", date: "2019-01-01", text: `Tide tide tide ${index}.` })),
      { id: "new", date: "2024-01-01", text: "The tide rose over the wall." },
      { id: "undated", text: "The tide rose over the long harbour wall." },
      { title: "Off the subject", date: "2019-01-01", text: "Dry land." },
    ]);
    const { ids, passedOver } = await search("tide", 3, { since: "2024-01-01" });
    expect(ids).toEqual(["new", "undated"]);
    expect(passedOver).toEqual(
      many(3, () => ({ title: "Old", url: null, publishedAt: "2019-01-01", reason: "before_since" })),
    );
  });

  it("holds one document to a third of the results while others match", async () => {
    const long = { id: "long", text: "Tide follows tide follows tide. ".repeat(6000) };
    const others = many(6, (index) => ({ id: index, text: "One tide came, among many other things." }));
    const { ids } = await (await searchOver([long, ...others]))("tide", 6);
    expect(ids.map((id) => id === "long")).toEqual([true, true, false, false, false, false]);
    expect((await (await searchOver([long]))("tide", 6)).ids).toHaveLength(6);
  });

  it("breaks ties the same way in any order of input", async () => {
    const rows = many(8, (index) => ({ id: index, text: "The tide turns." }));
    const [forward, backward] = [await searchOver(rows), await searchOver(rows.toReversed())];
    expect((await backward("tide", 4)).ids).toEqual((await forward("tide", 4)).ids);
  });
});

describe("with an embedder", () => {
  const rows = [
    { id: "ocean", text: "The ocean rises." },
    { id: "tide", text: "The tide turns." },
    { id: "land", text: "Dry land." },
    { id: "japanese", text: "潮が満ちる。" },
  ];

  it("adds what is near in meaning, and shows an English model only English", async () => {
    const seen: string[] = [];
    const search = await searchOver(rows, { embedder: seaEmbedder(seen), family: "english" });
    expect((await search("tide")).ids).toEqual(["tide", "ocean"]);
    expect((await search("潮")).ids).toEqual(["japanese"]);
    expect(seen.join()).not.toContain("潮");
  });

  it("crosses languages with a multilingual model", async () => {
    const search = await searchOver(rows, { embedder: seaEmbedder(), family: "multilingual" });
    expect((await search("tide")).ids.sort()).toEqual(["japanese", "ocean", "tide"]);
  });

  it("embeds only the best keyword matches of a large corpus", async () => {
    const seen: string[] = [];
    const large = many(400, (index) => ({ text: `Tide ${index}.` }));
    await (await searchOver(large, { embedder: seaEmbedder(seen) }))("tide");
    expect(seen).toHaveLength(1 + 40);
  });
});

describe("with a reranker", () => {
  const rows = many(14, (index) => ({ id: String(index).padStart(2, "0"), text: `The tide turns ${index}.` }));
  const failing = (error: Error): Reranker => ({ rerank: () => Promise.reject(error) });

  it("reorders the best ten only", async () => {
    const { ids } = await (await searchOver(rows))("tide");
    const reranker: Reranker = { rerank: async (_, passages) => passages.map((_, index) => index) };
    const reranked = await (await searchOver(rows, { reranker }))("tide");
    expect(reranked.ids).toEqual([...ids.slice(0, 10).reverse(), ...ids.slice(10)]);
    const inAnyOrder = await (await searchOver(rows, { reranker }))("tide", 12, {}, true);
    expect(inAnyOrder.ids).toEqual(ids);
  });

  it("keeps the fused order when it fails, and says so", async () => {
    const notices: string[] = [];
    const onNotice = (message: string) => notices.push(message);
    const search = await searchOver(rows, { reranker: failing(new Error("no memory")), onNotice });
    expect((await search("tide")).ids).toEqual((await (await searchOver(rows))("tide")).ids);
    expect(notices).toEqual([expect.stringContaining("no memory")]);
  });

  it("lets an abort through", async () => {
    const search = await searchOver(rows, { reranker: failing(AbortSignal.abort().reason) });
    await expect(search("tide")).rejects.toMatchObject({ name: "AbortError" });
  });
});
