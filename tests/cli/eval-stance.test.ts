import { expect, test } from "vitest";
import { command } from "../support/command.js";
import { jsonLines, scratch } from "../support/scratch.js";

const claim = "The new bridge shortened the journey to the island.";
const LINES = [
  { claim, evidence: "Since the new bridge opened, the journey to the island takes less time.", label: "supports" },
  { claim, evidence: "The new bridge did not shorten the journey to the island.", label: "refutes" },
  {
    claim,
    evidence: "Gulls nest here. The bakery is shut. Rain is rare. The school has a new roof.",
    label: "neutral",
  },
  { claim, evidence: "The island's museum shows old fishing boats.", label: "supports" },
];
const WHOLE = "Norvexa lowers fever quickly in children.";
const PARTS = [
  { claim: WHOLE, evidence: "A trial found that Norvexa lowers fever.", label: "neutral", partial: true },
  { claim: WHOLE, evidence: "A trial found that Norvexa lowered fever in children.", label: "neutral", partial: true },
  { claim: WHOLE, evidence: "Norvexa lowers children's fever fast.", label: "supports" },
  // Mislabelled, so that one partial line is taken.
  { claim: WHOLE, evidence: WHOLE, label: "neutral", partial: true },
];
const cwd = scratch({
  "good.jsonl": jsonLines(LINES),
  "parts.jsonl": jsonLines(PARTS),
  "bad.jsonl": jsonLines([LINES[0], { ...LINES[0], label: "maybe" }]),
});

test("prints the judge's predictions and their scores", async () => {
  const { code, stdout } = await command(["eval", "stance", "good.jsonl", "--require-models", "--json"], { cwd });
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    predictions: ["supports", "refutes", "neutral", "neutral"],
    accuracy: 0.75,
    macro_f1: 0.7778,
    labels: { supports: { precision: 1, recall: 0.5 }, neutral: { precision: 0.5, recall: 1 } },
  });
});

test("prints how many partial lines were taken for support", async () => {
  const run = (...flags) => command(["eval", "stance", "parts.jsonl", "--require-models", ...flags], { cwd });
  expect((await run()).stdout).toContain("Partial lines taken for support: 1 of 3 (33.3 %)");
  expect(JSON.parse((await run("--json")).stdout)).toMatchObject({
    predictions: ["neutral", "neutral", "supports", "supports"],
    partial: { count: 3, taken_for_support: 1, share: 0.3333 },
  });
});

test("names the line with an unknown label", async () => {
  expect(await command(["eval", "stance", "bad.jsonl"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('line 2, has the label "maybe"'),
  });
});
