import { expect, test } from "vitest";
import { ResearchOrchestrator } from "../../index.js";
import { articles, corpusFile, openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

const CLAIM = "Norvexa lowers fever quickly in children.";

async function verify(...texts) {
  const sources = [corpusFile(articles(...texts))];
  const settings = { sources, out: scratch(), until: "2026-06-30", require_models: true };
  const run = openRun((await new ResearchOrchestrator({ settings }).verify({ claims: [CLAIM] })).folder);
  return { status: run.headline.status, evidence: run.evidenceFor(run.headline) };
}

test("two independent quotes that bear out half of a claim are shown, and do not verify it", async () => {
  const { status, evidence } = await verify(
    "A trial at Tarn University found that Norvexa lowered fever in children.",
    "A study by Orrin Hospital showed that Norvexa lowers fever in children.",
  );
  expect(status).toBe("UNSUPPORTED");
  expect(evidence).toMatchObject(Array(2).fill({ stance: "supports", kind: "partial", counted: false }));
  expect(new Set(evidence.map(({ cluster_id }) => cluster_id)).size).toBe(2);
});

test("two that bear out all of it do", async () => {
  const { status } = await verify(
    "A trial at Tarn University found that Norvexa rapidly brought down fever in children.",
    "A study by Orrin Hospital showed that Norvexa lowers children's fever within minutes.",
  );
  expect(status).toBe("VERIFIED");
});
