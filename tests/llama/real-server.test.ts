import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { auditRun, ResearchOrchestrator } from "../../index.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { GOAL } from "../llm/steps-support.js";
import { articles, corpusFile, openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

const CONTEXT_TOKENS = 4096;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function llamaServer(contextTokens) {
  const { LLAMA_SERVER = "llama-server", LLAMA_MODEL } = process.env;
  if (!LLAMA_MODEL) throw new Error("Set LLAMA_MODEL to a GGUF chat model, and LLAMA_SERVER if it is not on the PATH.");
  const port = await freePort();
  const args = ["-m", LLAMA_MODEL, "--host", "127.0.0.1", "--port", port, "-c", contextTokens, "-np", 1];
  const child = spawn(LLAMA_SERVER, args.map(String), { stdio: "ignore" });
  await once(child, "spawn");
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    expect(child.exitCode, "llama-server ended").toBeNull();
    await sleep(200);
  }
  return url;
}

test("a real llama-server, however poor its answers, leaves a sound folder and an honest count", async () => {
  const roles = ["plan", "extract", "normalise", "judge", "write"].map((role) => [role, { max_tokens: 48 }]);
  const settings = {
    ...{
      engine: "openai",
      sources: [corpusFile(articles("Norvexa reduces migraine attacks."))],
      out: scratch(),
      offline: true,
      no_models: true,
    },
    ...{ depth: "quick", max_searches: 2, roles: Object.fromEntries(roles) },
    chat: { context_tokens: CONTEXT_TOKENS, concurrency: 1, sampling: { temperature: 0 } },
  };
  const env = { OPENAI_BASE_URL: `${await llamaServer(CONTEXT_TOKENS)}/v1` };
  const { folder, usage } = await new ResearchOrchestrator({ settings, env }).run({ goal: GOAL });
  const run = openRun(folder);
  const calls = run.rows("journal").filter(({ kind }) => kind === "chat");
  const useless = calls.filter(({ outcome }) => !outcome.value || outcome.value.failure);
  console.log({ ...usage, useless: useless.length, headline: run.headline?.status });
  expect(await auditRun(folder)).toEqual({ ok: true, problems: [] });
  expect([usage.model_calls, usage.output_tokens > 0]).toEqual([calls.length, true]);
  expect(usage.fallbacks).toBe(run.rows("failures").filter(({ fallback }) => fallback).length);
  expect(usage.fallbacks).toBeGreaterThanOrEqual(useless.length);
  expect(run.rows("evidence").length).toBeGreaterThan(0);
});

test("SmolLM2-1.7B-Instruct, or a better model, plans and writes the example with few fallbacks", async () => {
  const settings = {
    ...{ engine: "openai", read_locally: true, depth: "quick", require_models: true },
    ...{ sources: [packagePath("examples/roof-coating")], out: scratch() },
  };
  const env = { ...process.env, OPENAI_BASE_URL: `${await llamaServer(8192)}/v1` };
  const request = { goal: "Solvane roof coating", focus: "Does it lower indoor temperatures?" };
  const { folder, usage } = await new ResearchOrchestrator({ settings, env }).run(request);
  const { headline, pack } = openRun(folder);
  const { checked, rewritten, replaced } = pack.written ?? {};
  console.log({ ...usage, checked, rewritten, replaced });
  expect(await auditRun(folder)).toEqual({ ok: true, problems: [] });
  expect(headline.status).toBe("VERIFIED");
  // Each sentence that was replaced cost a call whose reply was thrown away.
  expect(usage.fallbacks + replaced).toBeLessThanOrEqual(usage.model_calls / 5);
  expect(replaced).toBeLessThan(checked);
});
