import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ResearchOrchestrator } from "../../index.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { readManifest } from "../../lib/runs/artifact-writer.js";
import { replayRun } from "../../workflows/research/replay-run.js";
import { CORPUS, GOAL } from "../llm/steps-support.js";
import { withChecksums } from "../support/journal.js";
import { corpusFile, openRun, research } from "../support/runs.js";
import { scratch } from "../support/scratch.js";
import { simulatedModel, stepOf } from "../support/simulated-model.js";
import { simulatedWeb } from "../support/simulated-web.js";

const SAME = { ok: true, problems: [] };
const QUICK = { no_models: true, depth: "quick", until: "2026-06-30" } as const;

function edit(folder, file, from, to) {
  const text = readFileSync(join(folder, file), "utf8").replace(from, to);
  writeFileSync(join(folder, file), file === "journal.jsonl" ? withChecksums(text) : text);
}

test("a local run replays with its sources and templates deleted, and edits are reported", async () => {
  const [corpus, templates] = [corpusFile(CORPUS), scratch({ "search-log.md.hbs": "Our own log" })];
  const { folder, text } = await research(GOAL, corpus, { ...QUICK, templates, lang: "ja" });
  expect(text("search_log.md")).toBe("Our own log\n");
  for (const path of [corpus, templates]) rmSync(path, { recursive: true });
  const before = await readManifest(folder);
  expect(await replayRun(folder)).toEqual(SAME);
  expect(await readManifest(folder)).toEqual(before);

  edit(folder, "final_report.md", "\n", "\nMore.");
  expect((await replayRun(folder)).problems).toMatchObject([{ file: "final_report.md", line: 2 }]);
  edit(folder, "journal.jsonl", /"stance":"supports"/g, '"stance":"refutes"');
  expect((await replayRun(folder)).problems).toMatchObject([
    { file: "journal.jsonl", message: expect.stringContaining("no intact answer") },
  ]);
  edit(folder, "journal.jsonl", /(?<="value":\{"program_version":")[^"]+/, "0.0.1");
  expect((await replayRun(folder)).problems).toMatchObject([
    { message: expect.stringMatching(/^Another build made this run: version 0\.0\.1.*no intact answer/) },
  ]);
});

test.each(["whole", "paused", "with failed calls"])("a web and LLM run, %s, replays with no server", async (kind) => {
  let [down, asked] = [kind === "paused", 0];
  const script = (request, index) => {
    if (down && stepOf(request) === "judge") return { status: 401 };
    return kind === "with failed calls" && ++asked === 3 ? { status: 500 } : simulatedModel(request, index);
  };
  const web = await simulatedWeb(CORPUS, { script });
  const settings = { ...web.settings, ...QUICK, chat: { retries: 0 }, out: scratch(), home: scratch() };
  const run = () => new ResearchOrchestrator({ settings, env: web.env }).run({ goal: GOAL, taskId: "run" });
  if (down) await expect(run()).rejects.toMatchObject({ exitCode: 4 });
  down = false;
  const { folder } = await run().finally(web.close);
  if (kind !== "whole") expect(openRun(folder).rows("failures")).not.toEqual([]);
  expect(await replayRun(folder)).toEqual(SAME);
});

test("a journal with no setup is told so", async () => {
  expect((await replayRun(packagePath("tests/audit/format-1"))).problems).toEqual([
    { file: "journal.jsonl", message: expect.stringContaining("can still be audited") },
  ]);
});
