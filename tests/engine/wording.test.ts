import { describe, expect, test } from "vitest";
import { localEngine } from "../../lib/engines/local/local-engine.js";

const plan = (goal) =>
  localEngine(undefined, undefined).planner.plan({ goal, focus: null, scope: null, hypotheses: [] });

describe("a claim is a source's own sentence, or a cut of it", () => {
  async function claimsIn(text) {
    const source = { text, title: null, url: null };
    const { topic } = await plan("Norvexa");
    const claims = await localEngine(() => source, undefined).extractor.claims({
      topic,
      viewpoint: "v",
      passages: [{ sourceId: "s", start: 0, end: text.length }],
    });
    return claims.map((claim) => claim.text);
  }

  test.each([
    ["However, Norvexa, a daily tablet, went on sale on Tuesday.", "Norvexa, a daily tablet, went on sale on Tuesday."],
    ["LONDON (Wire) - Norvexa is sold in forty countries.", "Norvexa is sold in forty countries."],
    ["(Wire) - Norvexa is sold in forty countries.", "Norvexa is sold in forty countries."],
    [
      "Norvexa is sold in forty countries around the world at a single price, which has surprised the many analysts who follow the market for tablets.",
      "Norvexa is sold in forty countries around the world at a single price.",
    ],
    ["Norvexa lowered the score (P = 4.6 × 10(-9)).", "Norvexa lowered the score (P = 4.6 × 10(-9))."],
    ["Senator Pell said Norvexa cures everything.", "Senator Pell said Norvexa cures everything."],
    ["Norvexa-2 has pushed Norvexa off the shelves.", "Norvexa-2 has pushed Norvexa off the shelves."],
  ])("%s", async (text, claim) => {
    expect(await claimsIn(text)).toContain(claim);
  });

  test.each([
    "This makes Norvexa hard to find.",
    "He has taken Norvexa since the spring.",
    "The company has raised the price of Norvexa.",
    "I think Norvexa is a fine thing.",
    "A chemist counts Norvexa tablets in her shop in Tarn on May 4, 2024.",
    "Click here to read more about Norvexa.",
  ])("or dropped: %s", async (text) => {
    expect(await claimsIn(text)).toEqual([]);
  });

  test.each([
    "Researchers praised Norvexa. The study finds Norvexa safe. The study enrolled 400 patients in all.",
    "Shops sell the drug Norvexa. The first drug to cure the illness is a cheap steroid.",
    "Norvexa comes in tablets. They are sold in boxes of ten.",
    "Norvexa is costly. It’s not just the price that keeps patients away.",
  ])("and never given the wrong subject: %s", async (text) => {
    expect((await claimsIn(text)).filter((claim) => /^Norvexa( enrolled| to cure| are|’s)/.test(claim))).toEqual([]);
  });
});
