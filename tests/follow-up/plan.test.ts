import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ResearchOrchestrator, replayRun } from "../../index.js";
import { readBatch } from "../../lib/jobs/batch/read-batch.js";
import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { checkProfile } from "../../workflows/job-profile.js";
import { runJob } from "../../workflows/run-job.js";
import { CORPUS, GOAL } from "../llm/steps-support.js";
import { anthropicServer } from "../support/anthropic-server.js";
import { corpusFile, openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";
import { simulatedModel, stepOf } from "../support/simulated-model.js";
import { tavilyServer } from "../support/tavily-server.js";

const machine = resolveSettings([{ origin: "the test", values: { home: scratch() } }]);
const common = { no_models: true, depth: "quick", until: "2026-06-30", sources: [corpusFile(CORPUS)] };

async function jobIn(content) {
  const path = join(scratch({ "plan.txt": content }), "plan.txt");
  return (await readBatch(path, { settings: machine, flags: {}, onWorkers: false, checkProfile })).jobs[0].job;
}

const out = join(scratch(), "out");
const focus = "Is Norvexa sold in Tarn?";
const local = await new ResearchOrchestrator({ settings: { ...common, out } }).plan({ goal: GOAL, focus });

test("an edited plan, saved by Notepad, is what the run searches and reports", async () => {
  expect(existsSync(out)).toBe(false);
  const added = "    - question: What does it cost?\n      searches:\n        - Norvexa pharmacy price\n";
  const edited = local.file.replace(/ {4}- question: Is Norvexa sold.*\n(?: {6}.*\n)*/, added);
  const job = await jobIn(Buffer.from(`\uFEFF${edited.replaceAll("\n", "\r\n")}`, "utf16le"));
  const outcome = await runJob(job, { settings: machine, env: {}, onEvent: undefined, signal: undefined });
  expect(outcome).toMatchObject({ error: null, folder: join(out, job.task_id) });
  const run = openRun(outcome.folder);
  const queries = run.rows("search_log").map(({ query }) => query);
  const kept = local.plan.sub_questions[0].searches.map(({ query }) => query);
  expect(queries).toEqual(expect.arrayContaining([GOAL, ...kept, "What does Norvexa cost?", "Norvexa pharmacy price"]));
  expect(queries.join("\n")).not.toContain("sold");
  expect(run.report).toMatch(/What does Norvexa cost\?.*40 euros/s);
  expect((await replayRun(run.folder)).problems).toEqual([]);
});

test.each([
  ["  sub_questions:", "  sub_question:", /line \d+: The plan has no key "sub_question"/],
  ["      searches:", "      serches:", /sub-question 1 has no key "serches"/],
  ["- academic:", "- Norvexa:", /Search \d of sub-question 1 has no key "Norvexa"/],
  ["depth: quick", "depth: fast", /line \d+: .*must be one of quick/],
])("%s mistyped as %s is refused", async (right, wrong, message) => {
  await expect(jobIn(local.file.replace(right, wrong))).rejects.toThrow(message);
});

test("a chat model plans once, no service is searched, and the estimate has both prices", async () => {
  const [chat, web] = [await anthropicServer(simulatedModel), await tavilyServer(CORPUS)];
  const orchestrator = new ResearchOrchestrator({
    settings: { ...common, ...web.settings, engine: "claude", out: scratch() },
    env: { ...chat.env, ...web.env },
  });
  const { plan, estimate, planning_cost, file } = await orchestrator.plan({ goal: GOAL });
  expect([chat.requests.length, web.requests.length]).toEqual([1, 0]);
  expect(Math.min(planning_cost, estimate.chat.cost, estimate.search.cost.low)).toBeGreaterThan(0);
  expect(estimate.total.high).toBeCloseTo(estimate.chat.cost + estimate.search.searches.high * 0.008);
  expect((await jobIn(file)).input.plan).toEqual(plan);

  const [asked] = plan.sub_questions;
  const stale = { sub_questions: [{ ...asked, question: "Is Norvexa addictive?" }] };
  await expect(orchestrator.run({ goal: GOAL, plan: stale })).rejects.toThrow(/is not a yes to/);
  const { folder } = await orchestrator.run({ goal: GOAL, plan });
  expect(openRun(folder).headline.statement).toBe(asked.claim);
  expect(chat.requests.filter((request) => stepOf(request) === "scope")).toHaveLength(1);
});
