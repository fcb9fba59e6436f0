import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { replayRun } from "../../workflows/research/replay-run.js";
import { judgedPairs } from "../support/judged-pairs.js";
import { simulatedModel, stepOf } from "../support/simulated-model.js";
import { writingStep } from "../support/simulated-writer.js";
import { llmRun } from "./steps-support.js";

const nameOf = (request) => stepOf(request) ?? writingStep(request);

test("a quick run reads while it plans, attacks every claim, and replays whatever the order of the replies", async () => {
  let hasRead = false;
  const script = async (request, index) => {
    hasRead ||= stepOf(request) === "extract";
    // A run that waited for its plan before reading would never end.
    while (!hasRead) await sleep(10);
    await sleep((index * 7) % 20);
    return simulatedModel(request, index);
  };
  const run = await llmRun({ script, settings: { depth: "quick" } });
  expect(new Set(run.requests.map(nameOf))).toEqual(new Set(["scope", "extract", "judge", "section"]));
  expect(run.failures).toEqual([]);
  expect(run.headline.lean).toBe("supports");
  const ids = (file) => new Set(run.rows(file).map(({ claim_id }) => claim_id));
  expect(ids("verified_claims").size).toBeGreaterThan(2);
  expect(ids("counterevidence_log")).toEqual(ids("verified_claims"));
  const pairs = judgedPairs(run.requests);
  expect(pairs).toHaveLength(new Set(pairs).size);
  expect(run.pack.written.summary.length).toBeGreaterThan(0);
  expect(run.pack.phase_results.map(({ phase }) => phase)).toEqual(["1", "2", "3", "3.5", "4"]);
  expect((await auditRun(run.folder)).problems).toEqual([]);
  expect((await replayRun(run.folder)).problems).toEqual([]);
});

test("a quick run keeps to a cap on searches, and still has some for the sceptics", async () => {
  const searches = (await llmRun({ settings: { depth: "quick", max_searches: 6 } })).rows("search_log");
  expect(searches.length).toBeLessThanOrEqual(6);
  expect(searches.map(({ phase }) => phase)).toContain("3.5");
});

test("a quick run leaves the choice of an open question's findings to the model", async () => {
  const run = await llmRun({ goal: "What is known about Norvexa?", settings: { depth: "quick" } });
  expect(run.requests.map(nameOf)).toContain("normalise");
});
