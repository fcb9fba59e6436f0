import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { receiver } from "../schedule/receiver.js";
import { command, start } from "../support/command.js";
import { freshDatabase } from "../support/databases.js";
import { scratch } from "../support/scratch.js";
import { REPORTS } from "../support/series.js";
import { simulatedModel } from "../support/simulated-model.js";
import { simulatedWeb } from "../support/simulated-web.js";

const FILE = `
timezone: UTC
webhook: { url_env: HOOK_URL, secret_env: HOOK_SECRET, heartbeat: 1d }
defaults: { source: tavily, engine: claude, depth: deep }
jobs:
  - { name: run, cron: "@daily", goal: Does Norvexa reduce migraine attacks? }
  - { name: ask, cron: "@daily", workflow: ask, question: Does Norvexa reduce migraine attacks? }
`;

const textsIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));

test("a scheduled run and a question go through a worker, and no secret reaches a table, a file or a log", async () => {
  const script = (request, index) => {
    if (request.stream) return "Norvexa reduced migraine attacks by 31% [P1].";
    const reply = simulatedModel(request, index);
    // It does not know the steps of ask, which then fall back to the local engine.
    return reply.status ? "Nothing." : reply;
  };
  const [hook, web] = [await receiver([[404]]), await simulatedWeb(REPORTS, { script })];
  const url = new URL(await freshDatabase());
  url.password ||= "pa55-w0rd";
  const cwd = scratch({ "night.yaml": FILE });
  const env = {
    ...{ ...hook.env, ...web.env, RESEARCH_TAVILY_URL: web.tavily.url },
    ...{ RESEARCH_DATABASE_URL: url.href, RESEARCH_HOME: join(cwd, "home") },
  };
  const worker = start(["worker"], { cwd, env });
  onTestFinished(() => void worker.child.kill());
  const once = await command(["schedule", "night.yaml", "--once", "--json", "--no-models", "--depth=quick"], {
    cwd,
    env,
  });
  const exported = await command(["runs", "export", "--all", "--out", "out"], { cwd, env });
  worker.child.kill();
  const ended = [once, exported, await worker.ended];

  const runs = Object.fromEntries(JSON.parse(once.stdout).runs.map((run) => [run.entry, run]));
  expect(runs).toMatchObject({ run: { state: "finished" }, ask: { state: "finished", negative: false } });
  expect(runs.ask.cost).toBeGreaterThan(0);
  const fileOf = ({ task_id }, name) => readFileSync(join(cwd, "out", task_id, name), "utf8");
  expect(fileOf(runs.ask, "answer.md")).toContain("31%");
  expect(JSON.parse(fileOf(runs.run, "audit_pack.json")).settings.depth).toBe("quick");
  expect(once.stderr).toContain("HTTP 404");

  const dump = execFileSync(join(process.env.POSTGRES_BIN ?? "", "pg_dump"), [url.href], { maxBuffer: 2 ** 28 });
  const all = [String(dump), ...textsIn(cwd), ...ended.flatMap(({ stdout, stderr }) => [stdout, stderr])].join("\n");
  const secrets = ["t0ken", hook.env.HOOK_SECRET.slice(6), env.ANTHROPIC_API_KEY, env.TAVILY_API_KEY];
  for (const secret of [...secrets, "pa55-w0rd", url.href]) expect(all.includes(secret), secret).toBe(false);
});
