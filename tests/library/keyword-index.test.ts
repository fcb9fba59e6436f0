import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bestFirst } from "../../lib/retrieval/ranking/best-first.js";
import { openCachedIndex } from "../../lib/retrieval/ranking/index-cache.js";
import { StretchTable } from "../../lib/retrieval/ranking/stretch-table.js";
import { indexTerms } from "../../lib/retrieval/ranking/terms.js";
import { Vocabulary } from "../../lib/retrieval/ranking/vocabulary.js";
import { scratch } from "../support/scratch.js";

const TEXTS = {
  version: "Release 2026.4.10 is out.",
  otherVersion: "Release 2025.10.4 took 10 days.",
  cpp: "It is written in C++.",
  c: "Vitamin C and C# are unrelated.",
  model: "We ran gpt-oss:20b locally.",
  virus: "COVID-19 spread, the WHO said.",
  stems: "Those who studied the Zu\u0308rich batteries paid 1,200 francs.",
  japanese: "来年から東京で猫を飼う人が増えます。",
  chinese: "研究人员发现疫苗对老年人有效。",
  width: "新しいＧＰＵとﾊﾞｯﾃﾘｰを試します。",
};
const entriesOf = (texts: string[]) => texts.map((text) => ({ title: "", text }));

describe("search", async () => {
  const index = await openCachedIndex(entriesOf(Object.values(TEXTS)), scratch());
  const find = (query: string) => [...index.search(query)].map(({ position }) => Object.keys(TEXTS)[position]);

  it.each([
    ["2026.4.10", "version"],
    ["C++", "cpp"],
    ["c#", "c"],
    ["gpt-oss:20b", "model"],
    ["gpt-oss", "model"],
    ["COVID", "virus"],
    ["covid19", "virus"],
    ["WHO", "virus"],
    ["battery studies", "stems"],
    ["zurich", "stems"],
    ["1200", "stems"],
    ["gpu", "width"],
    ["バッテリー", "width"],
  ])("finds %s and nothing else", (query, name) => expect(find(query)).toEqual([name]));

  it.each([
    ["東京", "japanese"],
    ["猫", "japanese"],
    ["猫の餌", "japanese"],
    ["疫苗", "chinese"],
    ["疫苗是否安全", "chinese"],
  ])("finds %s inside unspaced text (field case 15)", (query, name) => expect(find(query)).toEqual([name]));

  it.each(["volcano", "it is the", "火山は噴火します", ""])("finds nothing for %j", (query) => {
    expect(find(query)).toEqual([]);
  });

  it("never reads a query as FTS syntax", () => {
    expect(find('body:"covid* NOT (NEAR/2 ^')).toEqual(["virus"]);
    fc.assert(fc.property(fc.oneof(fc.string(), fc.string({ unit: "binary" })), (query) => void find(query)));
  });
});

async function search(texts: string[], folder: string, query = "tide") {
  return [...(await openCachedIndex(entriesOf(texts), folder)).search(query)];
}

it("gives weight to a term that most entries hold", async () => {
  const hits = await search(["tide a1", "tide b1", "tide c1"], scratch());
  expect(hits[0]?.score).toBeGreaterThan(0.1);
});

it("gives matches in the order of a full sort, the earlier of equals first", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5), { maxLength: 400, size: "max" }), (scores) => {
      const matches = scores.map((score, position) => ({ position, score })).filter(({ score }) => score > 0);
      expect([...bestFirst(Float64Array.from(scores))]).toEqual(matches.sort((a, b) => b.score - a.score));
    }),
  );
});

it("counts word by word the terms that the whole text has", () => {
  const vocabulary = new Vocabulary();
  const pieces = [..." \n.,:-+#!'(’“\u0301\u00AD１", "The", "WHO", "studies", "200", "東京", "𠮷", "x".repeat(40)];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), size: "medium" }), (text) => {
      const { numbers, counts } = vocabulary.count([text, 1]);
      const counted = numbers.flatMap((number, at) => Array(counts[at]).fill(vocabulary.terms[number]));
      expect(counted.sort()).toEqual(indexTerms(text).sort());
    }),
  );
});

it("reads more distinct words than it can remember", () => {
  const table = new StretchTable((stretch) => [Number(stretch)]);
  const numbers = Array.from({ length: 600_000 }, (_, index) => index >> 1);
  expect(table.read(numbers.join(" ")).join()).toBe(numbers.join());
});

describe("the cache", () => {
  const texts = ["The tide turns.", "Tide after tide.", "Dry land."];
  const onlyFile = (folder: string) => {
    expect(readdirSync(folder)).toHaveLength(1);
    return join(folder, readdirSync(folder).join());
  };

  it("is reused, and changes no result", async () => {
    const folder = scratch();
    const first = await search(texts, folder);
    const { ino } = statSync(onlyFile(folder));
    expect(first.map(({ position }) => position)).toEqual([1, 0]);
    expect(await search(texts, folder)).toEqual(first);
    expect(statSync(onlyFile(folder)).ino).toBe(ino);
  });

  it("is rebuilt after damage that reading would not notice", async () => {
    const folder = scratch();
    const first = await search(texts, folder);
    const path = onlyFile(folder);
    writeFileSync(
      path,
      `${readFileSync(path, "latin1").slice(0, -10)}tidy${readFileSync(path, "latin1").slice(-6)}`,
      "latin1",
    );
    expect(await search(texts, folder)).toEqual(first);
    expect(readFileSync(onlyFile(folder), "latin1")).not.toContain("tidy");
  });

  it("is done without where the folder cannot be made", async () => {
    expect(await search(texts, join(scratch({ file: "" }), "file/indexes"))).toHaveLength(2);
  });

  it("can be built twice at once", async () => {
    const folder = scratch();
    const [first, second] = await Promise.all([search(texts, folder), search(texts, folder)]);
    expect(second).toEqual(first);
    onlyFile(folder);
  });

  it("keeps 20 indexes, and files that are not its own", async () => {
    const folder = scratch({ "notes.sqlite": "" });
    for (let count = 0; count < 23; count++) await search([`tide ${count}`], folder);
    expect(readdirSync(folder)).toHaveLength(21);
    expect(readdirSync(folder)).toContain("notes.sqlite");
  });
});
