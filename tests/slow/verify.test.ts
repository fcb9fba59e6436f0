import { expect, test } from "vitest";
import { ResearchOrchestrator } from "../../index.js";
import { openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

test("the models verify a true claim, refute a false one, and judge no quote twice", async () => {
  const settings = { sources: ["examples/roof-coating"], out: scratch(), until: "2026-06-30", require_models: true };
  const claims = ["Solvane lowers indoor temperatures.", "Solvane cuts cooling costs by 70%.", "Bananas are sweet."];
  const run = openRun((await new ResearchOrchestrator({ settings }).verify({ claims })).folder);
  expect(run.claims.map(({ status }) => status)).toEqual(["VERIFIED", "REFUTED", "UNSUPPORTED"]);
  const judged = run
    .rows("journal")
    .filter(({ kind }) => kind === "judge")
    .flatMap(({ request }) => request.cases)
    .flatMap(({ claim, quotes }) => quotes.map((quote) => JSON.stringify([claim.statement, quote])));
  expect(new Set(judged).size).toBe(judged.length);
});
