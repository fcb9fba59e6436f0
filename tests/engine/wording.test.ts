import { describe, expect, test } from "vitest";
import { localEngine } from "../../lib/engines/local/local-engine.js";
import { headlineOf } from "../../lib/engines/local/question.js";

test.each([
  ["Is nuclear power safe?", "Nuclear power is safe."],
  ["Did the bond market crash because of the strike?", "The bond market did crash because of the strike."],
  ["Is crop spraying effective against locusts?", "Crop spraying is effective against locusts."],
  ["Is the city building new homes?", "The city is building new homes."],
  ["Is cork an effective insulator for lofts?", "Cork is an effective insulator for lofts."],
  ["Does remote work increase productivity?", "Remote work increases productivity."],
  ["Do speed cameras really reduce crashes", "Speed cameras reduce crashes."],
  ["Are heat pumps cheaper to run than gas boilers?", "Heat pumps are cheaper to run than gas boilers."],
  ["Has the wage rise cost jobs?", "The wage rise has cost jobs."],
  ["Can bees see red?", "Bees can see red."],
  ["whether the bridge is sound", "The bridge is sound."],
  ["在宅勤務は有効ですか", "在宅勤務は有効です。"],
  ["热泵是否省钱？", "热泵省钱。"],
  ["Why do bridges fail?", undefined],
  ["Heat pumps in cold climates", undefined],
  ["在宅勤務の効果は何か", undefined],
])("%s asks about %s", (question, headline) => {
  expect(headlineOf(question)).toBe(headline);
});

const plan = (goal, counts = {}) => {
  const wordCounts = Object.entries(counts).map(([word, count]) => ({ word, count }));
  return localEngine(undefined, undefined).planner.plan({ goal, focus: null, scope: null, hypotheses: [], wordCounts });
};

test("an open goal's subject is the thing that the sources speak of least", async () => {
  expect(
    (
      await plan("How has the drought affected barley prices in Spain?", {
        drought: 900,
        barley: 40,
        prices: 300,
        Spain: 5,
      })
    ).topic.subject,
  ).toBe("barley prices");
});

describe("a claim is trimmed to stand alone", () => {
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
    ["However, Norvexa, a daily tablet, went on sale on Tuesday.", "Norvexa went on sale."],
    ["LONDON (Wire) - Norvexa is sold in forty countries.", "Norvexa is sold in forty countries."],
    [
      "Norvexa is sold in forty countries around the world, and it has few rivals.",
      "Norvexa is sold in forty countries around the world.",
    ],
    ["Norvexa is a new drug. The drug costs ten crowns a box.", "Norvexa costs ten crowns a box."],
    [
      "Researchers at Harwick University ran a trial. The study found that Norvexa eased pain.",
      "The Harwick University study found that Norvexa eased pain.",
    ],
    ["A paper reported that last month, Norvexa went on sale.", "A paper reported that Norvexa went on sale."],
    ["Norvexa-2 has pushed Norvexa off the shelves.", "Norvexa-2 has pushed Norvexa off the shelves."],
  ])("%s", async (text, claim) => {
    expect(await claimsIn(text)).toContain(claim);
  });

  test.each([
    "This makes Norvexa hard to find.",
    "He has taken Norvexa since the spring.",
    "The company has raised the price of Norvexa.",
    "I think Norvexa is a fine thing.",
    "Senator Pell said Norvexa cures everything.",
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
