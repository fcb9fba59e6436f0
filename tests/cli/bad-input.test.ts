import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readManifest } from "../../lib/runs/artifact-writer.js";
import { command, EXAMPLE } from "../support/command.js";
import { articles, openRun, research } from "../support/runs.js";
import { jsonLines, scratch } from "../support/scratch.js";

const GOOD = jsonLines(
  articles("Norvexa reduces migraine attacks.", "Migraine attacks are reduced by Norvexa, the records show."),
);
const cwd = scratch({ "good.jsonl": GOOD, "bad.jsonl": '\n\n{"text": oops\n', "a-file": "" });
const earlier = join(cwd, "_outputs/research/first");
const flags = (changes = {}) => [
  "--no-models",
  ...Object.entries({
    goal: "Does Norvexa reduce migraine attacks?",
    source: "good.jsonl",
    "task-id": "first",
    ...changes,
  }).flatMap(([name, value]) => (value === null ? [] : [`--${name}`, value])),
];

let manifest: Record<string, string>;
beforeAll(async () => {
  expect((await command(flags(), { cwd })).code).toBe(0);
  manifest = await readManifest(earlier);
});

test.concurrent.for([
  ["a missing path", { source: "nowhere" }, "source-missing", "nowhere"],
  ["no source offline", { source: null, offline: "true" }, "source-missing", "No source"],
  ["an empty goal", { goal: "  " }, "input-invalid", "goal is empty"],
  ["no goal", { goal: null }, "usage", "goal"],
  ["a path as task id", { "task-id": "../x" }, "input-invalid", "cannot be a task id"],
  ["a corpus with no readable line", { source: "bad.jsonl" }, "source-unreadable", /bad\.jsonl.*3|3.*bad\.jsonl/],
  ["an unwritable folder", { out: "a-file/runs" }, "folder-unwritable", "a-file"],
  ["a folder that cannot be made", { out: "/proc/runs/here" }, "folder-unwritable", "/proc/runs"],
  ["an unknown flag", { gaol: "x" }, "usage", "gaol"],
  ["an ambiguous date", { until: "01/02/2024" }, "settings-invalid", "01/02/2024"],
])("%s is refused with exit 2, and --fresh moves nothing", async ([, changes, code, message], { expect }) => {
  const refused = await command([...flags(changes), "--fresh", "--json"], { cwd });
  expect(refused.code).toBe(2);
  expect(JSON.parse(refused.stdout)).toEqual({
    error: { code, message: expect.stringMatching(message), hint: expect.stringMatching(/\w/) },
  });
  expect(await readManifest(earlier)).toEqual(manifest);
  expect(readdirSync(join(cwd, "_outputs"))).toEqual(["research"]);
});

test("the same id returns a finished run untouched, and refuses another question", async () => {
  expect(await command(flags(), { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("had already finished"),
  });
  expect(await command(flags({ depth: "quick" }), { cwd })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/differs in: depth.*\n.*--fresh/),
  });
  expect(await readManifest(earlier)).toEqual(manifest);
});

test("--fresh moves the old folder aside whole", async () => {
  const { stdout } = await command([...flags({ goal: "Is the harbour ferry late?" }), "--fresh", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    task_id: "first",
    outcome: "insufficient",
    reused: false,
    counts: { VERIFIED: 0 },
  });
  expect(await readManifest(`${earlier}.old-1`)).toEqual(manifest);
  expect((await command(flags({ goal: "Is the harbour ferry late?" }), { cwd })).code).toBe(3);
});

test("a folder that holds something else is not written to", async () => {
  const out = scratch({ "notes/mine.txt": "keep" });
  await expect(
    research({ goal: "Norvexa", taskId: "notes" }, join(cwd, "good.jsonl"), { out, no_models: true }),
  ).rejects.toMatchObject({ code: "run-differs" });
  expect(readdirSync(join(out, "notes"))).toEqual(["mine.txt"]);
});

test("when no more can be written the run says so, and resumes once there is room", async () => {
  const out = scratch();
  const args = [...EXAMPLE, "--no-models", "--task-id", "run", "--out", out];
  const full = await command(args, { shell: "ulimit -f 200" });
  expect(full).toMatchObject({ code: 1, stderr: expect.stringMatching(/no space left.*journal\.jsonl/) });
  expect(existsSync(join(out, "run/audit_pack.json"))).toBe(false);
  expect(await command(args)).toMatchObject({ code: 0, stderr: expect.stringContaining("Resuming") });
});

test("a corpus with a byte-order mark, CRLF and blank lines reads the same", async () => {
  const read = async (content) => {
    const { folder } = await research(
      "Does Norvexa reduce migraine attacks?",
      join(scratch({ "c.jsonl": content }), "c.jsonl"),
      { no_models: true },
    );
    return ["evidence.jsonl", "verified_claims.jsonl", "final_report.md"].map(openRun(folder).text);
  };
  const clean = await read(GOOD);
  expect(clean[1]).toContain("VERIFIED");
  expect(await read(`\uFEFF\r\n${GOOD.replaceAll("\n", "\r\n \r\n")}`)).toEqual(clean);
});
