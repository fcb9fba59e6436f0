import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "../support/command.js";
import { jsonLines, scratch } from "../support/scratch.js";

const QUESTIONS = [
  { id: "opened", kind: "yes_no", goal: "Did the Tarn Bridge open in 2021?", verdict: "yes" },
  { id: "too-long", kind: "fact", goal: "Why? ".repeat(1000), answers: ["because"] },
  { id: "length", kind: "fact", goal: "How long is the Tarn Bridge?", answers: ["412"] },
  { id: "about", kind: "open", goal: "The Tarn Bridge", points: ["tarn bridge", "zeppelin"] },
];
const cwd = scratch({
  "notes/council.txt": "The Tarn Bridge opened in May 2021. The Tarn Bridge is 412 metres long.",
  "notes/gazette.txt": "Traffic has crossed the Tarn Bridge since it opened in 2021. Its length is 412 metres.",
  "questions.jsonl": `\uFEFF${jsonLines(QUESTIONS).replaceAll("\n", "\r\n")}`,
  "bad.jsonl": jsonLines([QUESTIONS[0], { ...QUESTIONS[2], answers: undefined }]),
});

test("scores research and ask, keeps runs only where told, and never reuses one", { timeout: 600_000 }, async () => {
  const env = { TMPDIR: scratch(), RESEARCH_HOME: scratch() };
  const evaluate = (file, ...flags) =>
    command(["eval", "answers", file, "--source", "notes", "--require-models", ...flags], { cwd, env });
  const results = ({ questions }) => questions.map(({ result }) => result);

  const bad = await evaluate("bad.jsonl", "--runs", "runs");
  expect(bad).toMatchObject({ code: 2, stderr: expect.stringContaining('line 2, has no list of "answers"') });
  expect(readdirSync(cwd)).not.toContain("runs");

  const research = JSON.parse((await evaluate("questions.jsonl", "--runs", "runs", "--json")).stdout);
  expect(results(research)).toEqual(["right", "wrong", "right", "scored"]);
  expect(research).toMatchObject({ right: 2, wrong: 1, failed: 1, open: { share: 0.5 } });
  expect(research.questions).toMatchObject([
    { id: "opened", conclusion: { verdict: "yes" } },
    { error: { code: "input-too-large" } },
    { conclusion: { short: expect.stringContaining("412") } },
    { missed_points: ["zeppelin"] },
  ]);

  const again = await evaluate("questions.jsonl", "--runs", "runs", "--limit", "1");
  expect(again).toMatchObject({ code: 0, stdout: expect.stringMatching(/^all +1 +1 +0 +0$/m) });
  expect(readdirSync(join(cwd, "runs")).sort()).toEqual(["about", "length", "opened", "opened.old-1"]);
  expect((await evaluate("questions.jsonl", "--limit", "1")).code).toBe(0);

  const ask = JSON.parse((await evaluate("questions.jsonl", "--with", "ask", "--json")).stdout);
  expect(results(ask)).toEqual(["right", "wrong", "right"]);
  expect(ask).toMatchObject({ with: "ask", skipped: 1 });

  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("research-eval-"))).toEqual([]);
  expect(readdirSync(env.RESEARCH_HOME).filter((name) => /libraries|threads/.test(name))).toEqual([]);
  expect(readdirSync(cwd)).not.toContain("_outputs");
});
