import { generateKeyPairSync } from "node:crypto";
import { appendFileSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../lib/platform/package-files.js";
import { auditRun } from "../../lib/results/audit/audit-run.js";
import { openFinishedRun } from "../../lib/results/audit/open-finished-run.js";
import { readCorrections } from "../../lib/results/review/read-corrections.js";
import { readManifest } from "../../lib/runs/artifact-writer.js";
import { replayRun } from "../../workflows/research/replay-run.js";
import { reviewRun } from "../../workflows/review/review-run.js";
import { compared } from "../support/comparison.js";
import { clustersOf, openRun, research } from "../support/runs.js";
import { jsonLines, scratch } from "../support/scratch.js";

const stored = openRun("tests/audit/format-1");
const [first, sameSource, second] = stored.evidenceFor(stored.headline);
const file = (name, content) => join(scratch({ [name]: content }), name);
const signed = (entry) => ({ name: "Reviewer", reason: "Read <b>again</b> [C99]", ...entry });

async function review(folder, entries, more = {}) {
  const changes = file("changes.jsonl", jsonLines(entries.map(signed)));
  return openRun((await reviewRun({ folder, changes, out: scratch(), ...more })).folder);
}

test("a corrected stance makes a new, signed run that audits, and diff says that a review did it", async () => {
  const before = await readManifest(stored.folder);
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  const sign = file("key.pem", privateKey.export({ type: "pkcs8", format: "pem" }));
  const key = file("key.pub", publicKey.export({ type: "spki", format: "pem" }));
  const run = await review(stored.folder, [{ evidence_id: first.evidence_id, stance: "Ｒefutes" }], { sign });
  expect(await auditRun(run.folder, { key })).toMatchObject({ problems: [], signature: "valid" });
  expect(run.headline.status).toBe("CONTESTED");
  expect(run.report).toContain(`C1 moved from ${stored.headline.status} to CONTESTED`);
  expect(run.report).not.toContain("<b>");
  expect(await readManifest(stored.folder)).toEqual(before);
  const { markdown: text } = await compared(await openFinishedRun(stored.folder), await openFinishedRun(run.folder));
  expect(text).toContain("Corrected in a review\n\n- In format-1-review-1");
  expect(text).toContain("stance supports → refutes");
  await expect(replayRun(run.folder)).rejects.toThrow("is a review of another run");
});

test("reviews build on each other: join, part, tier, then neutral", async () => {
  const joined = await review(stored.folder, [{ evidence_id: first.evidence_id, cluster: second.evidence_id }]);
  expect(clustersOf(joined.evidenceFor(joined.headline)).size).toBe(1);
  const parted = await review(joined.folder, [{ evidence_id: first.evidence_id, cluster: "own" }]);
  expect(parted.headline.status).toBe(stored.headline.status);
  expect(parted.pack.review.moved).toEqual([]);
  const last = await review(parted.folder, [
    { source_id: second.source_id, tier: "d" },
    { evidence_id: first.evidence_id, stance: "neutral" },
    { evidence_id: sameSource.evidence_id, kind: "anecdote" },
  ]);
  expect(last.evidenceFor(last.headline)).toMatchObject([
    { counted: false },
    { evidence_id: second.evidence_id, tier: "D" },
  ]);
  expect(last.headline.status).toBe("UNSUPPORTED");
  expect(last.pack.review.corrections.map(({ field }) => field)).toEqual([
    "cluster",
    "cluster",
    "tier",
    "stance",
    "kind",
  ]);
});

test.each([
  [{ evidence_id: "ev-0", stance: "refutes" }, "no evidence ev-0"],
  [{ evidence_id: first.evidence_id, stance: "wrong" }, "is no stance"],
  [{ evidence_id: first.evidence_id, stance: "refutes", reason: " " }, "no reason"],
  [{ evidence_id: first.evidence_id, stanse: "refutes" }, "not a field"],
  [{ evidence_id: first.evidence_id, cluster: "own" }, "cannot be parted"],
  [{ evidence_id: first.evidence_id, cluster: sameSource.evidence_id }, "one cluster already"],
  [{ source_id: first.source_id, tier: "C" }, "line 1 too"],
])("a bad correction is refused by its line, and nothing is written: %j", async (entry, cause) => {
  const out = scratch();
  const attempt = review(stored.folder, [{ source_id: first.source_id, tier: "D" }, entry], { out });
  await expect(attempt).rejects.toThrow(new RegExp(`line 2: .*${cause}`));
  expect(readdirSync(out)).toEqual([]);
});

test("a run that fails its audit is not reviewed", async () => {
  const folder = scratch();
  cpSync(stored.folder, folder, { recursive: true });
  appendFileSync(join(folder, "final_report.md"), "More.");
  await expect(review(folder, [{ source_id: first.source_id, tier: "D" }])).rejects.toMatchObject({
    code: "run-damaged",
  });
});

test.each([
  ["c.yaml", "changes:\n  - source_id: s\n    tier: A\n    name: Zoë\n    reason: a, b\n"],
  ["c.json", '[\n\t{"source_id": "s", "tier": "A", "name": "Zoë", "reason": "a, b"}\n]'],
  ["c.csv", '\uFEFFSource ID,Stance,Tier,Name,Reason\r\ns,,A,Zoë,"a, b"\r\n,,,,\r\n'],
  ["c.txt", Buffer.from("\uFEFFsource_id\ttier\tname\treason\r\ns\tA\tZoë\ta, b\r\n", "utf16le")],
  ["c.jsonl", '// For the desk\n{"source_id": "s", "tier": "A", "name": "Zoë", "reason": "a, b"}'],
  ["c.json", '// For the desk\n[{"source_id": "s", "tier": "A", "name": "Zoë", "reason": "a, b"}]'],
  ["c.csv", 'source_id,tier,name,reason\ns,A,\u001B[32mZoë\u001B[0m\0,"a, b"'],
  ["c.csv", Buffer.from("source_id;tier;name;reason\ns;A;Zoë;a, b\n", "latin1")],
])("a changes file is read as it was saved: %s", async (name, content) => {
  expect(await readCorrections(file(name, content))).toEqual([
    { place: `${name}, line 2`, source_id: "s", tier: "A", name: "Zoë", reason: "a, b" },
  ]);
});

test("a title above a table of changes is skipped", async () => {
  const changes = await readCorrections(
    file("c.csv", "Corrections, March\n\nsource_id;tier;name;reason\ns;A;Desk;Why\n"),
  );
  expect(changes).toEqual([{ place: "c.csv, line 4", source_id: "s", tier: "A", name: "Desk", reason: "Why" }]);
});

test("a reason stays text in the HTML report", async () => {
  const run = await review(stored.folder, [{ source_id: first.source_id, tier: "D", reason: "<script>$&" }]);
  expect(run.text("final_report.html")).toMatch(
    /<\/h1>.*This is a review of the run.*<li>[^<]*&lt;script&gt;\$&amp;<\/li>.*<\/body>\n<\/html>\n$/s,
  );
  expect(run.report.match(/^> This is a review of the run/gm)).toHaveLength(1);
});

test("a user's own templates cannot leave out the notice of a review", async () => {
  const templates = scratch({
    "final-report.md.hbs": "# {{text goal}}\n\n{{#each claims}}{{cite}} {{/each}}",
    "final-report.html.hbs": "<h1>{{title}}</h1>",
  });
  const request = { goal: "Solvane roof coating" };
  const own = await research(request, packagePath("examples/roof-coating"), { templates, no_models: true });
  const run = await review(own.folder, [{ source_id: own.rows("evidence")[0].source_id, tier: "D" }]);
  for (const report of [run.report, run.text("final_report.html")]) {
    expect(report).toMatch(/This is a review of the run.*changed the tier of/s);
    expect(report).not.toContain("<b>");
  }
});
