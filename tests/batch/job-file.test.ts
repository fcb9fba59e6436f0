import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { batchOf, jobsOf, NOTES, readFrom } from "./support.js";

const TABLE = 'Goal;Task ID;Max Cost;Overview;;\r\n"Café\r\nroofs";007;0,5;TRUE;;\r\n;;;;;\r\nBuses;b;$2;no;;\r\n';

test.each([
  ["with a BOM", `\uFEFF${TABLE}`, 0],
  ["in UTF-16 with tabs", iconv.encode(TABLE.replaceAll(";", "\t"), "utf-16"), 0],
  ["in Windows-1252", iconv.encode(TABLE, "windows-1252"), 0],
  ["with sep=", `sep=;\r\n${TABLE}`, 1],
  ["under a title", `Weekly jobs\n\n${TABLE}`, 2],
  ["in a code fence", `\`\`\`csv\n${TABLE}\`\`\`\n`, 1],
])("a spreadsheet's table is read %s", async (_, content, above) => {
  expect(await jobsOf("jobs.csv", content)).toMatchObject([
    { line: 2 + above, task_id: "007", input: { goal: "Café roofs" }, settings: { max_cost: 0.5, overview: true } },
    { line: 5 + above, task_id: "b", settings: { max_cost: 2, overview: false } },
  ]);
});

test("Shift_JIS is read, and gives a readable id", async () => {
  const [job] = await jobsOf("jobs.csv", iconv.encode("goal\nのりあい号は待ち時間を短縮したか\n", "shift_jis"));
  expect(job.task_id).toMatch(/^のりあい号は待ち時間を短縮したか-[0-9a-f]{10}$/);
});

test("YAML keeps ids and dates as written, through anchors, comments and documents", async () => {
  const text = `%YAML 1.1\n---\n# jobs\n- &first {goal: Roofs, task_id: 007, until: 2026-06-30, max-searches: 5}
- <<: *first\n  task_id: 1.10\n---\ngoal: Buses\ntask_id: 1e3\n`;
  const settings = { until: "2026-06-30", max_searches: 5 };
  expect(await jobsOf("jobs.yaml", text)).toMatchObject([
    { line: 4, task_id: "007", settings },
    { line: 5, task_id: "1.10", settings },
    { line: 8, task_id: "1e3" },
  ]);
});

test.each([
  ["jobs.json", '{"jobs": [{"goal": "Roofs", "maxSearches": 5}]}'],
  ["jobs.json", '[\n\t{"goal": "Roofs", "--max-searches": "5"}\n]'],
  ["jobs.jsonl", '{"Goal": "Roofs", "maxSearches": 5}\n'],
  ["jobs.csv", "goal,max_searches,Notes,x-owner\n# Not yet\nRoofs,5,Urgent,Sales\n"],
  ["jobs.txt", "- goal: Roofs\n  Max Searches: 5\n"],
])("%s is read: %s", async (name, text) => {
  expect(await jobsOf(name, text)).toMatchObject([{ input: { goal: "Roofs" }, settings: { max_searches: 5 } }]);
});

test("a cell holds a list, and a sentence or a URL is not cut at its commas", async () => {
  const [job] = await jobsOf(
    "jobs.csv",
    'goal,source,include domains,hypotheses,constraint,fetch.retries\nRoofs,"https://a.example/x,y; arxiv,library:b","a.example, b.example","One, two | Three","a | b",1',
  );
  expect(job.settings).toMatchObject({
    sources: ["https://a.example/x,y", "arxiv", "library:b"],
    include_domains: ["a.example", "b.example"],
    hypotheses: ["One, two", "Three"],
    constraints: ["a | b"],
  });
  expect(job.settings.fetch).toEqual({ retries: 1 });
});

test("a row beats a flag, which beats the file's defaults", async () => {
  const text = "defaults: {depth: deep, risk: high, focus: Cost}\njobs: [{goal: A}, {goal: B, depth: standard}]";
  const given = { depth: "quick", offline: true };
  expect(await jobsOf("jobs.yaml", text, { flags: given, values: given })).toMatchObject([
    { input: { focus: "Cost" }, settings: { depth: "quick", risk: "high", offline: true } },
    { settings: { depth: "standard" } },
  ]);
});

test("a job is the same wherever its row stands and however its file is named", async () => {
  const folder = scratch({
    ...NOTES,
    "a.csv": "goal,source\nDo roofs cool?,notes\n",
    "b.yaml": "- {goal: Other}\n- {sources: [./notes/], goal: Do roofs cool?}\n- {goal: Other, depth: deep}",
  });
  const [{ job }] = (await readFrom(join(folder, "a.csv"))).jobs;
  const { jobs } = await readFrom(relative(".", join(folder, "b.yaml")));
  expect(job.task_id).toMatch(/^do-roofs-cool-[0-9a-f]{10}$/);
  expect(job.settings.sources).toEqual([join(realpathSync(folder), "notes")]);
  expect(jobs[1].job).toEqual(job);
  expect(jobs[2].job.task_id).not.toBe(jobs[0].job.task_id);
});

test("a row's id does not change from one version to the next", async () => {
  expect((await jobsOf("jobs.csv", "goal,depth\nRoofs,quick"))[0].task_id).toMatchInlineSnapshot(`"roofs-4f54d19bc1"`);
});

test("every problem of a file is named at once, by its line", async () => {
  const rows = [",a,,,", "A,b,3,,", "A,c,,fast,", "A,d,,,gone", "A,E,,,", "B,e,,,", "C,,,,", "C,,,,", "D,../x,,,"];
  const error = await batchOf("jobs.csv", `goal,task_id,max serches,depth,source\n${rows.join("\n")}`).catch((e) => e);
  expect(error.exitCode).toBe(2);
  expect(error.message.split("\n").slice(1)).toEqual(
    [
      /line 2: The job has no goal/,
      /line 3: "max_serches".*"max_searches"/,
      /line 4: .*"depth".*quick, standard, deep/,
      /line 5: There is no file or folder at gone/,
      /line 7: The task id e is taken by line 6/,
      /line 9: It is the same job as line 8/,
      /line 10: .* cannot be a task id/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test.each([
  ["jobs.csv", "", /holds no job/],
  ["jobs.yaml", "# none\njobs:\n", /holds no job/],
  ["jobs.csv", "topic,depth\nRoofs,quick", /line 1: There is no header with a "goal"/],
  ["jobs.csv", 'goal,depth\nA,quick\n"B,quick\n', /line 3: a quote is opened/],
  ["jobs.csv", 'goal,max_cost\nA,"1,500"', /line 2: .* two ways/],
  ["jobs.csv", `goal,depth\n${"A,no\n".repeat(25)}`, /25 problems[\s\S]*And 5 more/],
  ["jobs.csv", `goal\n${"A\n".repeat(50_001)}`, /the limit is 50000/],
  ["jobs.csv", "goal,max_cost\nA,1\nB,2\nTotal,3", /line 4: .* totals/],
  ["jobs.csv", "goal,max_cost\nA,Infinity", /line 2: "max_cost" is Infinity/],
  ["jobs.jsonl", '{"goal": "A", "task_id": 1.10}', /line 1: "task_id" is a number/],
  ["jobs.yaml", "- goal: A\n- goal: B: C\n", /line 2/],
  ["jobs.yaml", "- goal: A\n- goal: *gone\n", /line 2/],
  ["jobs.yaml", "- goal: A\n  risk: high\n  Max Searches: many", /line 3: .*"max_searches"/],
  ["jobs.yaml", "- goal: A\n  fetch:\n    retries: often", /line 3: .*"fetch.retries"/],
  ["jobs.yaml", "- goal: A\n  source: gone", /line 2: There is no file/],
  ["jobs.yaml", "- workflow: verify\n  document: gone.md", /line 2: There is no file/],
  ["jobs.yaml", "- goal: A\n  task_id: ../a", /line 2: .* cannot be a task id/],
  ["jobs.json", '[{\n"goal": "A",\n"dept": "quick"\n}]', /line 3: "dept"/],
  ["jobs.yaml", "- {goal: A, focus: , risk:}\n- {goal: B, max_cost:1}", /line 2: Something in braces/],
  ["jobs.yaml", "- {goal: Roofs, walls and floors}", /line 1: Something in braces/],
  ["jobs.csv", "goal,source\nA,https://me:s3cret@a.example/", /^jobs.csv, line 2: A source's address holds a login\.$/],
  ["jobs.yaml", "- question: Why?", /line 1: The workflow research takes no "question"/],
  ["jobs.yaml", "- {workflow: verify, claim: A is B., document: notes/trial.md}", /gives claims and document/],
  ["jobs.yaml", "- {workflow: verify, claims: gone.csv}", /no file or folder at gone.csv/],
  ["jobs.yaml", "jobs: [{goal: A}, {goal: B}]\ndefaults: {depth: no}", /^jobs.yaml, line 2: .*"depth"/],
  ["jobs.yaml", "jobs: [{goal: A}]\nconcurency: 2", /line 2: "concurency" is not a key/],
  ["jobs.yaml", "concurrency: 0\njobs: [{goal: A}]", /line 1: The concurrency is 0/],
])("a bad file is refused (%#)", async (name, text, message) => {
  await expect(batchOf(name, text)).rejects.toMatchObject({ exitCode: 2, message: expect.stringMatching(message) });
});

test("for workers a source need not exist here, and fresh is refused", async () => {
  const [job] = await jobsOf("jobs.csv", "goal,source\nA,/mounted/notes", { onWorkers: true });
  expect(job.settings.sources).toEqual(["/mounted/notes"]);
  await expect(batchOf("jobs.csv", "goal,fresh\nA,yes", { onWorkers: true })).rejects.toThrow(/line 2: "fresh"/);
});
