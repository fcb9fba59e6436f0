import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { schemaProblem } from "../../lib/platform/validation.js";
import { openFinishedRun } from "../../lib/results/audit/open-finished-run.js";
import { diffRuns } from "../../lib/results/comparison/diff-runs.js";
import { likenessOf } from "../../lib/results/comparison/match-claims.js";
import { acquireLease } from "../../lib/runs/lease.js";
import { listRuns } from "../../lib/runs/list-runs.js";
import { Comparison } from "../../schemas/comparison.js";
import { compared } from "../support/comparison.js";
import { scratch } from "../support/scratch.js";

const STORED = "tests/audit/format-1";
const CLAIM = "The Tarn ferry cuts the morning commuting time of island residents by 20%.";

test.each([
  ["The Tarn ferry cut morning commuting times for island residents by 20 percent.", true],
  ["The Tarn ferry does not cut the morning commuting time of island residents by 20%.", false],
  ["The Tarn ferry cuts the morning commuting time of island residents by 20.2%.", false],
  ["The Tarn ferry may cut the morning commuting time of island residents by 20%.", false],
  ["The Orla ferry cuts the morning commuting time of island residents by 20%.", false],
  ["The Tarn ferry cuts the morning commuting time of island residents to 20%.", false],
])("matching by words: %s", (other, same) => expect(likenessOf(CLAIM, other, false) > 0).toBe(same));

test("one quote does not make two numbers the same", () => {
  const said = (count) => `The Tarn ferry makes ${count} crossings of the northern sound each weekday morning.`;
  expect(likenessOf(said("two"), said("three"), true)).toBe(0);
});

test("labels and freshness are no change; another engine, a tier and a counter-search are named", async () => {
  const earlier = await openFinishedRun(STORED);
  const later = structuredClone(earlier);
  for (const claim of later["verified_claims.jsonl"]) claim.label += "0";
  for (const item of later["evidence.jsonl"]) item.freshness = 0.5;
  expect(diffRuns(earlier, later)).toMatchObject({ added: [], removed: [], changed: [], setup: [], unchanged: 2 });

  later["audit_pack.json"].engine.name = "claude";
  later["counterevidence_log.jsonl"] = [];
  earlier["verified_claims.jsonl"][0].status = "VERIFIED";
  later["verified_claims.jsonl"][0].conditions = ["no_counter_search"];
  later["evidence.jsonl"][0].tier = "D";
  const { markdown: text } = await compared(earlier, later);
  expect(text).toContain('engine: "local" → "claude"');
  expect(text).toMatch(/Weighed differently, tier . → D/);
  expect(text).toContain("Only the earlier run searched against it");
});

test("a claim that only made or missed the cap is set aside, unless a source or the setup is new", async () => {
  const full = await openFinishedRun(STORED);
  const capped = structuredClone(full);
  const { label } = capped["verified_claims.jsonl"].pop();
  const aside = (only_in) => ({ added: [], removed: [], set_aside: [{ label, only_in, reason: "selection" }] });
  expect(diffRuns(capped, full)).toMatchObject(aside("later"));
  expect(diffRuns(full, capped)).toMatchObject(aside("earlier"));
  expect((await compared(capped, full)).markdown).toContain(`Not counted as new or gone\n\n- **${label}**`);

  const news = { added: [{ label }], set_aside: [] };
  expect(diffRuns({ ...capped, "sources.jsonl": [] }, full)).toMatchObject(news);
  capped["audit_pack.json"].engine.name = "claude";
  expect(diffRuns(capped, full)).toMatchObject(news);
});

test("a reworded claim is matched once", async () => {
  const earlier = await openFinishedRun(STORED);
  const later = structuredClone(earlier);
  const claim = later["verified_claims.jsonl"].pop();
  const reworded = (claim_id) => ({ ...claim, claim_id, statement: claim.statement.replace("A ", "The ") });
  later["verified_claims.jsonl"].push(reworded("claim-a"), reworded("claim-b"));
  expect(diffRuns(earlier, later)).toMatchObject({ added: [{ claim_id: "claim-b" }], removed: [], unchanged: 2 });
});

/** The stored run, and a copy of it that was made a week later. */
async function twoRuns() {
  const earlier = await openFinishedRun(STORED);
  const later = structuredClone(earlier);
  Object.assign(later["audit_pack.json"], { task_id: "next", created_at: "2099-01-01T00:00:00.000Z" });
  return { earlier, later };
}

test("runs are put in order of their dates, and then of when they were made", async () => {
  const { earlier, later } = await twoRuns();
  const [forward, backward] = [await compared(earlier, later), await compared(later, earlier)];
  expect(forward.comparison).toMatchObject({ swapped: false, later: { task_id: "next" }, answer_change: "same" });
  expect(backward.comparison).toEqual({ ...forward.comparison, swapped: true });
  expect([forward, backward].map(({ markdown }) => markdown.includes("the other way round"))).toEqual([false, true]);
  later["audit_pack.json"].as_of = "2001-01-01";
  expect((await compared(earlier, later)).comparison).toMatchObject({ swapped: true, earlier: { task_id: "next" } });
});

test("sources are named by title, and evidence that changed no status is shown", async () => {
  const { earlier, later } = await twoRuns();
  const [first, second] = later["sources.jsonl"];
  Object.assign(first, { url: "https://new.example/a", title: "A [new] report", sha256: "a".repeat(64) });
  second.sha256 = "b".repeat(64);
  const { comparison, markdown } = await compared(earlier, later);
  expect(schemaProblem(Comparison, comparison)).toBeFalsy();
  expect(comparison).toMatchObject({
    sources: {
      added: [{ title: "A [new] report", gave_evidence: true }],
      removed: [{ title: earlier["sources.jsonl"][0].title }],
      edited: [{ title: second.title }],
    },
    changed: [],
  });
  const [{ label, gained, lost }] = comparison.shifted;
  const urls = (quotes) => [...new Set(quotes.map(({ url }) => url))];
  expect([label, urls(gained), urls(lost)]).toEqual(["C1", [first.url], [earlier["sources.jsonl"][0].url]]);
  expect(markdown).toMatch(/^\*\*The answer is the same.*## Sources added\n\n- \[A \\\[new.*## Evidence that moved/s);
  for (const lang of ["ja", "zh"])
    expect((await compared(earlier, later, { lang })).markdown).not.toMatch(/diff\.|changes\.|Sources|The answer/);
});

test.each([
  ["same", { short: "$2.2 trillion" }],
  ["changed", { short: "$2.3 trillion" }],
  ["changed", { short: null, strength: "none" }],
  ["backing", { strength: "likely" }],
])("a factual answer is %s", async (change, now) => {
  const { earlier, later } = await twoRuns();
  const fact = { kind: "fact", verdict: null, short: "about $2.2 trillion", strength: "stated" };
  earlier["audit_pack.json"].conclusion = { ...fact, claim_ids: [], alternatives: [], parts: [] };
  later["audit_pack.json"].conclusion = { ...earlier["audit_pack.json"].conclusion, ...now };
  expect((await compared(earlier, later)).comparison.answer_change).toBe(change);
});

test("with models that are not on this machine, claims are matched by words, and the comparison says so", async () => {
  const { earlier, later } = await twoRuns();
  Object.assign(later["verified_claims.jsonl"][1], { claim_id: "claim-a", statement: "Commutes got quicker." });
  const { comparison, markdown } = await compared(earlier, later, { models: { embedder: "nobody/absent" } });
  expect(comparison).toMatchObject({ matched_by: "words", added: [{ claim_id: "claim-a" }], reworded: [] });
  expect(markdown).toContain("No local model was used");
});

test.each(["ja", "zh"])("the %s wording has every phrase, with the same values", (language) => {
  const values = (code) =>
    Object.entries<string>(JSON.parse(readFileSync(`templates/reports/diff-wording/${code}.json`, "utf8"))).map(
      ([key, phrase]) => [key, new Set(phrase.match(/\{\{(?!else)[\w.]+\}\}/g))],
    );
  expect(values(language)).toEqual(values("en"));
});

test("runs of every state are listed, and a bad one hides none", async () => {
  const journal = readFileSync(join(STORED, "journal.jsonl"));
  const out = scratch({
    "stopped/journal.jsonl": journal,
    "live/journal.jsonl": journal,
    "torn/audit_pack.json": "{",
    "future/audit_pack.json": '{"format_version": 99}',
  });
  cpSync(STORED, join(out, "done"), { recursive: true });
  mkdirSync(join(out, "other"));
  writeFileSync(join(out, "notes.txt"), "");
  const lease = await acquireLease(join(out, "live"));
  const runs = await listRuns(out).finally(lease.release);
  expect(Object.fromEntries(runs.map(({ task_id, state }) => [task_id, state]))).toEqual({
    done: "finished",
    stopped: "stopped",
    live: "running",
    torn: "damaged",
    future: "newer_format",
  });
  const times = runs.map(({ created_at }) => created_at);
  expect(times).toEqual(times.toSorted().reverse());
  await expect(openFinishedRun(join(out, "stopped"))).rejects.toMatchObject({ code: "run-unfinished" });
  await expect(openFinishedRun(join(out, "torn"))).rejects.toMatchObject({ code: "run-damaged" });
});
