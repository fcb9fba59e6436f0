import { expect, test } from "vitest";
import { openFinishedRun } from "../../lib/results/audit/open-finished-run.js";
import { compared } from "../support/comparison.js";
import { articles, research } from "../support/runs.js";

const SUPPORTING = [
  "The Tarn ferry reduces commuting time, according to the harbour office's records. The Tarn ferry carries bicycles free of charge.",
  "Timetable data show that commuting time fell after the Tarn ferry opened. The Tarn ferry runs on electric motors.",
];
const REFUTING = [
  "The Tarn ferry does not reduce commuting time, a survey by Orla University found.",
  "An audit by the Transport Ministry showed that the Tarn ferry did not shorten commuting time at all.",
];

test("two independent refuting documents show as that claim's change, and as nothing else", async () => {
  const run = async (texts, until) => {
    const settings = { depth: "quick", until };
    return openFinishedRun(
      (await research("Does the Tarn ferry reduce commuting time?", articles(...texts), settings)).folder,
    );
  };
  const runs = [await run([...SUPPORTING, ...REFUTING], "2026-07-30"), await run(SUPPORTING, "2026-06-30")];
  const { comparison: diff, markdown } = await compared(...runs);
  expect(markdown).toMatch(/^\*\*The answer has changed\.\*\*\n\nBefore:\n\n> Yes\..*Now:\n\n> Unclear\./s);
  expect(diff.sources.added.map(({ title }) => title).sort()).toEqual(["Story 3", "Story 4"]);
  expect(diff).toMatchObject({ added: [], removed: [], setup: [], leaning: [] });
  expect(diff.changed[0]).toMatchObject({ label: "C1", to: "CONTESTED", lost: [], regraded: [] });
  expect(diff.changed[0].gained.map(({ quote }) => quote).sort()).toEqual(REFUTING.toSorted());
  for (const { statement, gained } of diff.changed) {
    expect(statement).toMatch(/commuting time/);
    expect(gained.every(({ stance, quote }) => stance === "refutes" && REFUTING.includes(quote))).toBe(true);
  }
});

test("the models match a paraphrase, and no claim with another direction, figure, subject or reach", async () => {
  const PAIRS = [
    ["The city's bus fares rose by 8 percent in 2023.", "In 2023, bus tickets in the city became 8% more expensive."],
    ["Marlow Foods bought Kestrel Dairy in 2021.", "Kestrel Dairy was acquired by Marlow Foods in 2021."],
    ["Wheat exports rose after the drought.", "Wheat exports fell after the drought."],
    ["The bridge cost $40 million to build.", "Construction of the bridge cost $41 million."],
    ["The landlord must pay for repairs.", "The tenant must pay for repairs."],
    [
      "The coating reduces annual household energy bills.",
      "The coating reduces annual household energy bills in winter.",
    ],
  ];
  const stored = await openFinishedRun("tests/audit/format-1");
  const runOf = (side) => ({
    ...stored,
    "verified_claims.jsonl": PAIRS.map((pair, at) => ({
      ...stored["verified_claims.jsonl"][1],
      ...{ claim_id: `claim-${side}-${at}`, label: `C${at + 1}`, statement: pair[side] },
    })),
  });
  const { comparison } = await compared(runOf(0), runOf(1));
  expect(comparison.reworded.map((one) => [one.earlier_statement, one.statement])).toEqual(PAIRS.slice(0, 2));
  expect([comparison.matched_by, comparison.added.length, comparison.removed.length]).toEqual(["meaning", 4, 4]);
});
