import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ResearchOrchestrator } from "../../index.js";
import { openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";
import { simulatedModel } from "../support/simulated-model.js";
import { simulatedWeb } from "../support/simulated-web.js";
import { writingStep } from "../support/simulated-writer.js";
import { CORPUS, GOAL } from "./steps-support.js";

const PRICES = [{ model: "claude-opus-4-6", input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 }];

async function setUp(options = {}, settings = {}) {
  const web = await simulatedWeb(CORPUS, options);
  onTestFinished(web.close);
  const [out, home] = [scratch(), scratch()];
  const own = {
    no_models: true,
    depth: "standard",
    until: "2026-06-30",
    model: "claude-opus-4-6",
    chat: { retries: 0 },
    out,
    home,
  };
  const orchestrator = new ResearchOrchestrator({ settings: { ...web.settings, ...own, ...settings }, env: web.env });
  return { ...web, folder: join(out, "run"), run: () => orchestrator.run({ goal: GOAL, taskId: "run" }) };
}

/** What the stand-in billed, as the journal has it. */
const billed = (folder) =>
  openRun(folder)
    .rows("journal")
    .flatMap(({ kind, outcome }) => (kind === "chat" ? (outcome.value?.exchanges ?? []) : []))
    .reduce((total, { usage }) => total + (usage ? usage.inputTokens + usage.outputTokens : 0), 0);

test.each(["claude", "openai"])(
  "a whole run on the web with %s needs no fallback, and counts its tokens",
  async (engine) => {
    const { run, folder, model, tavily } = await setUp({ engine }, { model: undefined });
    const { usage } = await run();
    expect(openRun(folder).headline.lean).toBe("supports");
    expect(usage).toMatchObject({
      fallbacks: 0,
      model_calls: model.requests.length,
      tokens: billed(folder),
      cost: engine === "claude" ? expect.any(Number) : null,
    });
    expect([usage.tokens > 0, tavily.requests.length > 0]).toEqual([true, true]);
  },
);

test("field case 6: when the model goes down late the run pauses, and finishes with no paid call repeated", async () => {
  let down = false;
  let recovered = false;
  const answered: string[] = [];
  const script = (request, index) => {
    down ||= writingStep(request) === "section";
    if (down && !recovered) return { status: 503 };
    answered.push(JSON.stringify(request.body));
    return simulatedModel(request, index);
  };
  const { run, tavily } = await setUp({ script });
  await expect(run()).rejects.toMatchObject({ exitCode: 4, hint: expect.stringContaining("same --task-id") });
  const before = { answered: answered.length, searches: tavily.requests.length };
  recovered = true;
  const { usage } = await run();
  expect(answered.slice(before.answered).filter((body) => answered.slice(0, before.answered).includes(body))).toEqual(
    [],
  );
  expect([usage.fallbacks, usage.model_calls, tavily.requests.length]).toEqual([0, answered.length, before.searches]);
});

test.each([
  ["a denied key", { status: 401 }, "chat-credentials"],
  ["an unknown model", { status: 404, message: "model: m" }, "service-down"],
])("%s pauses the run at once, and does not pass for a local run", async (_, reply, code) => {
  const { run, tavily } = await setUp({ script: () => reply });
  await expect(run()).rejects.toMatchObject({ code, exitCode: 4 });
  expect(tavily.requests).toEqual([]);
});

test.each([
  [{ max_tokens: 100 }, "tokens", 100],
  [{ max_tokens: 24_000 }, "tokens", 24_000],
  [{ max_cost: 0.3, prices: PRICES }, "cost", 0.3],
])("the cap %j holds though every reply is as long as it may be", async (settings, unit, cap) => {
  const script = async (request, index) => {
    const text = JSON.stringify((await simulatedModel(request, index)).json);
    return { text: text.padEnd(4 * request.body.max_tokens - 8) };
  };
  const { run, folder } = await setUp({ script }, settings);
  const { usage, stop_reason } = await run();
  expect(usage[unit]).toBeLessThanOrEqual(cap);
  expect([usage.tokens, usage.tokens > 0, usage.fallbacks > 0]).toEqual([billed(folder), cap !== 100, true]);
  expect(stop_reason).toBe("budget");
});

test("a cap on cost is refused while the price is unknown", async () => {
  const { run, model } = await setUp({}, { max_cost: 1, model: "mine" });
  await expect(run()).rejects.toMatchObject({
    code: "settings-invalid",
    message: expect.stringContaining("price of mine"),
  });
  expect(model.requests).toEqual([]);
});
