import { expect, test } from "vitest";
import { creditedParts } from "../../lib/engines/written/credits.js";
import { groupBy } from "../../lib/platform/lists.js";
import { plant, readCases } from "./plant.js";

test("a planted fault of each kind never reaches the report, and its faithful twin does", async () => {
  const byFault = groupBy(readCases("tuning"), ({ fault }) => fault);
  const results = await plant([...byFault.values()].map((cases) => cases[2]));
  expect(results).toHaveLength(8);
  expect(results.filter(({ isRight }) => !isRight)).toEqual([]);
});

const quotes = ["Harbour Post", "Transit Weekly", "thequay.example"].map((outlet) => ({ outlet, origin: null }));

test.each([
  ["According to the Harbour Post, fares rose.", ["Harbour Post: Fares rose."]],
  ["However, fares rose, Transit Weekly reports.", ["Transit Weekly: Fares rose."]],
  [
    "The Harbour Post says that fares rose, but Transit Weekly found that they fell.",
    ["Harbour Post: Fares rose.", "Transit Weekly: They fell."],
  ],
  ["Fares rose, The Quay reports.", ["thequay.example: Fares rose."]],
  ["Sources disagree on whether fares rose.", [": Fares rose."]],
  ["The mayor said that fares rose.", [": The mayor said that fares rose."]],
  ["Harbour Post によると、運賃は上がった。", ["Harbour Post: 運賃は上がった。"]],
])("%s is held to the quotes of the source that it names", (sentence, parts) => {
  const found = creditedParts(sentence, quotes);
  expect(found.map(({ words, credited }) => `${credited.map(({ outlet }) => outlet)}: ${words}`)).toEqual(parts);
});
