import { expect, test } from "vitest";
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { replayRun } from "../../workflows/research/replay-run.js";
import { stepOf } from "../support/simulated-model.js";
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
  expect((await auditRun(run.folder)).problems).toEqual([]);
  expect((await replayRun(run.folder)).problems).toEqual([]);
});
