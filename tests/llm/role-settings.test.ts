import { expect, test } from "vitest";
import { rolesOfFlags } from "../../cli/setup/role-flags.js";
import { checkServices } from "../../handlers/doctor/check-services.js";
import { openChatRoles } from "../../lib/engines/llm/chat-roles.js";
import { estimateCost } from "../../lib/engines/llm/estimate-cost.js";
import { checkJob } from "../../lib/jobs/check-job.js";
import { usesChatModel } from "../../lib/jobs/schedule/daily-cap.js";
import {
  machineSettings,
  resolveSettings,
  shapingSettings,
  withLayer,
} from "../../lib/platform/settings/resolve-settings.js";
import { allowanceOf } from "../../lib/runs/spending.js";
import { ROLES } from "../../schemas/settings/engines.js";
import { engineOf, enginesOf, modelOf } from "../../schemas/settings/role-engines.js";
import { checkRequest } from "../../workflows/research/request.js";
import { openAiServer } from "../support/openai-server.js";
import { scratch } from "../support/scratch.js";

const settingsOf = (...layers) => resolveSettings(layers.map((values) => ({ origin: "the test", values })));
const flags = (...given) => ({ roles: rolesOfFlags(given) });
const runtimeOf = (settings, env) => ({ settings, env, emit() {}, signal: new AbortController().signal });

test("a role's own engine beats read_locally, which beats engine", () => {
  const settings = settingsOf({ engine: "claude", read_locally: true }, flags("Judge=openai:gpt-oss:20b"));
  expect(ROLES.map((role) => [engineOf(settings, role), modelOf(settings, role)])).toEqual([
    ["claude", "claude-sonnet-5-6"],
    ["local", undefined],
    ["local", undefined],
    ["openai", "gpt-oss:20b"],
    ["claude", "claude-sonnet-5-6"],
  ]);
});

test("a model is never given to another engine than its own", () => {
  const write = (...layers) => modelOf(settingsOf(...layers), "write");
  expect(write({ engine: "openai", model: "small" }, flags("write=claude"))).toBe("claude-sonnet-5-6");
  expect(write(flags("write=openai:small"), flags("write=claude"))).toBe("claude-sonnet-5-6");
  expect(write({ model: "small" }, flags("plan,write=openai"))).toBe("small");
  expect(() => write({ model: "small" }, flags("plan=openai", "write=claude"))).toThrow(/could be meant for/);
});

test.each([
  ["write", /does not name a role and its engine/],
  ["writer=claude", /Unknown setting "roles.writer"/],
  ["write=gpt-4", /must be one of local, claude, openai/],
])("--role %s is refused", (flag, message) => {
  expect(() => settingsOf(flags(flag))).toThrow(message);
});

test("a constraint is refused when no chat model reads", () => {
  const settings = settingsOf({ engine: "claude", read_locally: true, sources: ["a"], constraints: ["Adults only"] });
  expect(() => checkRequest({ goal: "Does it work?" }, settings)).toThrow(/cannot apply a constraint/);
});

test("a role's engine shapes a run and goes with a job, whatever the worker's own settings say", async () => {
  expect(shapingSettings(settingsOf({ roles: { plan: { model: "any" } } }))).not.toHaveProperty("roles");
  const context = { settings: settingsOf(flags("write=claude")), folder: scratch(), place: { file: "jobs", row: 1 } };
  const job = await checkJob({ goal: "Does it work?", "roles.write.timeout_s": 9 }, context);
  expect(usesChatModel(job)).toBe(true);
  const worker = settingsOf(flags("judge,write=openai:small"));
  const running = withLayer(machineSettings(worker), "the job", job.settings);
  expect(enginesOf(running)).toEqual(["local", "claude"]);
  expect(running.roles.write).toMatchObject({ engine: "claude", timeout_s: 9 });
  expect(modelOf(running, "write")).toBe("claude-sonnet-5-6");
});

test("each engine has its own window, and only an engine with a role needs a key", async () => {
  const { env } = await openAiServer();
  const settings = settingsOf({ chat: { openai: { context_tokens: 2000 } } }, flags("plan=openai", "write=claude"));
  const { plans } = await openChatRoles(runtimeOf(settings, { ...env, ANTHROPIC_API_KEY: "key" }));
  expect(plans.plan.roomTokens).toBe(1300);
  expect(plans.write.roomTokens).toBeGreaterThan(100_000);

  const engines = async (settings) =>
    (await checkServices(runtimeOf(settings, env), false))
      .filter(({ name }) => name.startsWith("engine"))
      .map(({ name, status }) => `${name}: ${status}`);
  expect(await engines(settings)).toEqual([
    "engine openai (plan): ok",
    "engine local (extract, normalise, judge): ok",
    "engine claude (write): broken",
  ]);
  const unused = settingsOf({ engine: "claude", read_locally: true }, flags("plan,write=openai"));
  expect(Object.keys((await openChatRoles(runtimeOf(unused, env))).plans)).toEqual(["plan", "write"]);
  expect((await engines(unused)).join()).not.toContain("claude");
});

test("an estimate prices each role by its own model: a local role is free, and an unknown price is not", () => {
  const prices = [{ model: "mine", input: 2, output: 10 }];
  const estimate = (...layers) => estimateCost(settingsOf({ prices }, ...layers));
  expect(estimate()).toMatchObject({ input_tokens: 0, output_tokens: 0, cost: 0 });
  const { roles, input_tokens, output_tokens, cost } = estimate(flags("plan,write=openai:mine"));
  expect(roles.filter((one) => one.cost > 0).map(({ role }) => role)).toEqual(["plan", "write"]);
  expect(cost).toBeCloseTo((2 * input_tokens + 10 * output_tokens) / 1e6, 5);
  const unpriced = estimate(flags("plan=openai:mine", "write=openai:other"));
  expect([unpriced.cost, unpriced.roles[0].cost, unpriced.roles[4].cost]).toEqual([null, roles[0].cost, null]);
  const [quick, standard, deep] = ["quick", "standard", "deep"].map(
    (depth) => estimate({ engine: "claude", depth }).cost,
  );
  expect(quick < standard && standard < deep).toBe(true);
});

test("no part of a budget is held back for a role that is local", () => {
  const allowed = (...layers) => {
    const settings = settingsOf({ engine: "claude", max_tokens: 100 }, ...layers);
    return ["1", "2", "3", "3.5", "4"].map((phase) => Math.round(allowanceOf(phase, settings, []).tokens));
  };
  expect(allowed()).toEqual([30, 45, 70, 88, 100]);
  expect(allowed(flags("judge=local"))).toEqual([70, 85, 85, 88, 100]);
  expect(allowed(flags("write=local"))).toEqual([42, 57, 82, 100, 100]);
});
