import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { askRun, ResearchOrchestrator, replayRun } from "../../index.js";
import { listFiles } from "../../lib/platform/files/files.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { readManifest } from "../../lib/runs/artifact-writer.js";
import { articles, openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";
import { tavilyServer } from "../support/tavily-server.js";

const GOAL = "Does Norvexa reduce migraine attacks?";
const COST = "And what does it cost?";
const NOTES = {
  "trial.md": "# The Tarn trial\n\nNorvexa reduces migraine attacks. Norvexa costs 40 euros a month at Quillfeather.",
  "storage.md": "# Storage\n\nNorvexa is stored at 4 degrees.",
};
const common = { no_models: true, depth: "quick", until: "2026-06-30", home: scratch() };

async function run(request, settings = {}, { env = {}, onEvent = undefined } = {}) {
  const result = await new ResearchOrchestrator({
    settings: { ...common, out: scratch(), ...settings },
    env,
    onEvent,
  }).run(request);
  return { result, ...openRun(result.folder) };
}

const first = await run({ goal: GOAL, taskId: "first" }, { sources: [scratch(NOTES)], tier: "A" });

test("a run answers under its sources' titles, in a thread, and says what it lacks", async () => {
  const [before, home] = [await readManifest(first.folder), scratch()];
  const ask = (question, threadId?) => askRun(first.folder, question, { settings: { ...common, home }, threadId });
  const cost = await ask("What does it cost?");
  expect(cost.resolved_question).toBe("What does Norvexa cost?");
  expect(cost.answer).toMatch(/40 euros.*The Tarn trial/s);
  expect(cost.citations[0].document).toMatch(/\/trial\.md$/);
  const stored = await ask("At how many degrees is it stored?", cost.thread_id);
  expect(stored).toMatchObject({ answered: false, answer: expect.stringMatching(/this run stores: 1 in all.*1 more/) });
  expect(await readManifest(first.folder)).toEqual(before);
  expect(readdirSync(home).filter((name) => name !== "indexes")).toEqual(["threads"]);
});

test("a folder of the first release can be asked and followed", async () => {
  const folder = packagePath("tests/audit/format-1");
  const question = "How many passengers did it carry in its first year?";
  expect((await askRun(folder, question, { settings: common })).answer).toContain("41,000");
  expect((await run({ goal: question, follow: folder })).report).toContain("41,000");
});

test("with no source, a follow-up reads the earlier folder again, and each text once, at its tier", async () => {
  const next = await run({ goal: "At how many degrees is it stored?", follow: first.folder });
  expect(next.result.answer).toContain("4 degrees");
  expect(next.report).toContain(`This follows up “${GOAL}”`);
  const tiers = Object.fromEntries(next.rows("sources").map(({ title, tier }) => [title, tier]));
  expect([next.rows("sources").length, tiers["The Tarn trial"]]).toEqual([2, "A"]);
});

test("it resumes and replays with the earlier run gone, and keeps no text that it does not quote", async () => {
  const earlier = join(scratch(), "first");
  cpSync(first.folder, earlier, { recursive: true });
  const settings = { out: scratch(), home: scratch() };
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "phase_started" && stop.abort();
  const request = { goal: COST, follow: earlier, taskId: "next" };
  await expect(run({ ...request, signal: stop.signal }, settings, { onEvent })).rejects.toMatchObject({
    code: "interrupted",
  });
  const other = await run({ goal: "Which ferry sails to Holm?", follow: earlier }, settings);
  rmSync(earlier, { recursive: true });

  const next = await run(request, settings);
  expect(next.result.answer).toContain("40 euros");
  expect(next.pack).toMatchObject({ goal: "What does Norvexa cost?", follows: { task_id: "first", asked: COST } });
  expect((await replayRun(next.folder)).problems).toEqual([]);
  expect((await run(request, settings)).result.reused).toBe(true);
  for (const file of await listFiles(other.folder))
    expect(readFileSync(join(other.folder, file), "utf8")).not.toContain("Quillfeather");
});

test("the web is searched again only after a run on the web alone, and is sent no stored private word", async () => {
  const web = await tavilyServer(articles("Norvexa reduces migraine attacks. Norvexa costs 45 euros a month."));
  const [{ sources, ...address }, options] = [web.settings, { env: web.env }];
  const mixed = await run({ goal: COST, follow: first.folder }, { ...address, sources }, options);
  expect(
    mixed
      .rows("sources")
      .map(({ title }) => title)
      .sort(),
  ).toEqual(["Story 1", "The Tarn trial"]);
  expect(JSON.stringify(web.requests.map(({ body }) => body.query))).not.toMatch(/Quillfeather|40/);
  const sent = web.requests.length;
  await run({ goal: GOAL, follow: mixed.folder }, address, options);
  expect(web.requests).toHaveLength(sent);

  const open = await run({ goal: GOAL }, { ...address, sources }, options);
  const again = await run({ goal: COST, follow: open.folder }, address, options);
  expect(again.pack.settings.sources).toEqual(["tavily"]);
  expect(again.rows("sources")).toMatchObject([{ tier: open.rows("sources")[0].tier, published_at: "2024-03-01" }]);
});
