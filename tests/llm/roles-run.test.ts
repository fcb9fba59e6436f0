import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { replayRun } from "../../workflows/research/replay-run.js";
import { judgedPairs } from "../support/judged-pairs.js";
import { openAiServer } from "../support/openai-server.js";
import { articles } from "../support/runs.js";
import { simulatedModel, stepOf } from "../support/simulated-model.js";
import { llmRun } from "./steps-support.js";

const PLANNING = ["scope", "subQuestions", "counterQueries"];
const READING = ["extract", "normalise", "judge", "read"];
const stepsOf = (requests) => [...new Set(requests.map(stepOf))];

test("with local reading a chat model only plans and writes, and nothing counts as a fallback", async () => {
  const run = await llmRun({ settings: { read_locally: true, max_tokens: 60_000 } });
  expect(stepsOf(run.requests)).toEqual(expect.arrayContaining(PLANNING));
  expect(stepsOf(run.requests).filter((step) => READING.includes(step))).toEqual([]);
  expect(run.failures).toEqual([]);
  expect(run.rows("evidence").map(({ judged_by }) => judged_by.split(":")[0])).toContain("local");
  expect(run.pack.engine).toMatchObject({ name: "claude+local", roles: { plan: "claude", judge: "local" } });
  expect(Object.keys(run.pack.engine.chat_models)).toEqual(["plan", "write"]);
  const report = readFileSync(join(run.folder, "final_report.md"), "utf8");
  expect(report).toContain("No model read the sources.");
  expect(report).toContain("Left to the local engine by choice: the claims;");
  expect((await auditRun(run.folder)).problems).toEqual([]);
  expect((await replayRun(run.folder)).problems).toEqual([]);
});

test("two chat engines each get their own roles and models, and no quote is sent twice for one claim", async () => {
  const reader = await openAiServer(simulatedModel);
  const roles = { extract: { engine: "openai" }, judge: { engine: "openai", model: "small" } };
  // More alike than one reading takes, so that later agents come upon the same unjudged quotes.
  const documents = articles(
    ...Array.from({ length: 40 }, (_, n) => `In clinic ${n + 10}, Norvexa reduced migraine attacks among patients.`),
  );
  const run = await llmRun({ documents, env: reader.env, settings: { model: "claude-opus-5-5", roles } });
  const sent = (requests) => new Set(requests.map((request) => `${stepOf(request)} ${request.body.model}`));
  expect(sent(reader.requests)).toEqual(new Set(["extract undefined", "judge small"]));
  expect(stepsOf(run.requests)).not.toContain("extract");
  expect(new Set(run.requests.map(({ body }) => body.model))).toEqual(new Set(["claude-opus-5-5"]));
  expect(run.fallbacks).toEqual([]);
  expect(new Set(run.rows("evidence").map(({ judged_by }) => judged_by))).toEqual(new Set(["small"]));

  const pairs = judgedPairs(reader.requests);
  expect(pairs.length).toBeGreaterThan(40);
  expect(pairs).toHaveLength(new Set(pairs).size);
  expect((await replayRun(run.folder)).problems).toEqual([]);
});

test("an engine that rejects its first request pauses the run, though another has answered", async () => {
  const other = await openAiServer(() => ({ status: 404, message: "No such model." }));
  const settings = { roles: { extract: { engine: "openai", model: "missing" } } };
  await expect(llmRun({ env: other.env, settings })).rejects.toMatchObject({ code: "service-down" });
});
