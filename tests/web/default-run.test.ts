import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ResearchOrchestrator, replayRun } from "../../index.js";
import { arxivServer, openAlexServer, searxngServer, wikipediaServer } from "../support/open-service-servers.js";
import { articles, openRun } from "../support/runs.js";
import { scratch } from "../support/scratch.js";
import { openAlexLimit, searxngLimiter, wikipediaLimit } from "../support/service-limits.js";

const goal = "Does the Solvane roof coating lower indoor temperatures?";
const [ARTICLE, PAPER, PREPRINT] = articles(
  "The Solvane roof coating lowers indoor temperatures in summer.",
  "Measurements in forty schools show that the Solvane roof coating lowers indoor temperatures.",
  "In our trial, the Solvane roof coating did not lower indoor temperatures.",
);
const FAST = { wikipedia: 10_000, openalex: 10_000, arxiv: 10_000 };
const DOWN = () => ({ status: 503 });

/** The three open services and a SearXNG. `faults` may be changed between runs. */
async function openWeb(faults = {}, search = {}) {
  const of = (name) => ({ fault: (...given) => faults[name]?.(...given) });
  const servers = {
    wikipedia: await wikipediaServer([ARTICLE], of("wikipedia")),
    openalex: await openAlexServer([PAPER], of("openalex")),
    arxiv: await arxivServer([PREPRINT], of("arxiv")),
    searxng: await searxngServer([PAPER], of("searxng")),
  };
  onTestFinished(() => Promise.all(Object.values(servers).map(({ close }) => close())));
  const settings = {
    ...Object.fromEntries(Object.entries(servers).map(([name, { url }]) => [`${name}_url`, url])),
    ...{ out: scratch(), home: scratch(), no_models: true, depth: "quick", allow_hosts: ["127.0.0.1"] },
    search: { retries: 0, requests_per_minute: FAST, ...search },
  };
  async function run(request = {}, more = {}) {
    const orchestrator = new ResearchOrchestrator({ settings: { ...settings, ...more }, env: {} });
    const result = await orchestrator.run({ goal, ...request });
    return { ...openRun(result.folder), result };
  }
  return { ...servers, run };
}

test("two default runs in a row keep within Wikipedia's limit, and each asks it the question", async () => {
  const [limit, refused] = [wikipediaLimit(), new AbortController()];
  const wikipedia = (request) => limit(request) && refused.abort();
  const web = await openWeb({ wikipedia }, { requests_per_minute: { arxiv: 10_000 } });
  const runs = [];
  for (const taskId of ["first", "second"]) runs.push(await web.run({ taskId, signal: refused.signal }).catch(String));
  expect(refused.signal.aborted, "Wikipedia refused a request").toBe(false);

  const rows = runs.flatMap(({ rows }) => rows("search_log"));
  const sent = rows.filter(({ unasked_sources = [] }) => !unasked_sources.includes("wikipedia"));
  expect(web.wikipedia.requests).toHaveLength(sent.length);
  expect(sent.filter(({ viewpoint }) => viewpoint === "question")).toHaveLength(2);
  expect(sent.some(({ phase }) => phase === "3.5")).toBe(true);
  const [first] = runs;
  const { source_id } = first.rows("sources").find(({ publisher }) => publisher === "Wikipedia");
  const unsent = first.rows("search_log").filter(({ unasked_sources }) => unasked_sources?.includes("wikipedia"));
  expect(unsent.some(({ source_ids }) => source_ids.includes(source_id))).toBe(true);
  expect(first.report).toMatch(/Searches that each service answered, of \d+: .*wikipedia \(\d\)/);
  expect(await replayRun(first.folder)).toEqual({ ok: true, problems: [] });
});

test("a counter-search that reached no source is not logged as one that found nothing", async () => {
  const web = await openWeb({}, { requests_per_minute: { wikipedia: 1 } });
  const { rows, report } = await web.run({}, { sources: ["wikipedia"] });
  expect(web.wikipedia.requests).toHaveLength(1);
  expect(rows("counterevidence_log")).toEqual([]);
  expect(report).toContain("Claims that were due a counter-search and got none");
});

test("a run with no key takes at most a quarter of OpenAlex's 100 searches a day", async () => {
  const web = await openWeb({ openalex: openAlexLimit() }, { requests_per_minute: { ...FAST, openalex: undefined } });
  const { rows } = await web.run({}, { depth: "standard" });
  expect(web.openalex.requests.length).toBeLessThanOrEqual(25);
  expect(rows("counterevidence_log")[0].search_scope.sources.join()).toContain("openalex");
});

test("arXiv's 406 is waited out", async () => {
  const arxiv = (_, index) => (index === 0 ? { status: 406, body: "" } : undefined);
  const { rows } = await (await openWeb({ arxiv })).run({}, { sources: ["arxiv"], max_searches: 3 });
  expect(rows("failures").filter(({ kind }) => kind !== "verification_skipped")).toEqual([]);
});

test.for([
  ["arxiv", () => ({ status: 406, body: "" })],
  ["wikipedia", () => ({ fault: "reset" })],
  ["openalex", openAlexLimit(100)],
])("a default run goes on without %s, says so, and leaves it alone", async ([name, fault]) => {
  const web = await openWeb({ [name]: fault }, { patience_seconds: 0.1 });
  const { result, report, rows } = await web.run();
  expect(report).toContain(`Down or refusing requests: ${name}.`);
  expect(result.sources_down).toEqual([name]);
  expect(rows("evidence").length).toBeGreaterThan(0);
  expect(rows("counterevidence_log")[0].search_scope.sources.join()).not.toContain(name);
  expect(web[name].requests.length).toBeLessThan(rows("search_log").length);
});

test("all the default sources down, or one that was named, pause a run until they are back", async () => {
  const faults = { wikipedia: DOWN, openalex: DOWN, arxiv: DOWN };
  const { run } = await openWeb(faults);
  const named = () => run({ taskId: "named" }, { sources: ["wikipedia", "arxiv"] });
  await expect(run({ taskId: "all" })).rejects.toMatchObject({ code: "service-down", exitCode: 4 });
  delete faults.wikipedia;
  await expect(named()).rejects.toMatchObject({ exitCode: 4, message: expect.stringContaining("arxiv") });
  delete faults.arxiv;
  for (const { rows } of [await named(), await run({ taskId: "all" })])
    expect(
      rows("sources")
        .map(({ title }) => title)
        .sort(),
    ).toEqual([ARTICLE.title, PREPRINT.title]);
});

test("a source that goes down and comes back brings a series no news", async () => {
  const faults = { arxiv: DOWN };
  const { run } = await openWeb(faults);
  const first = await run({ taskId: "first", previous: null });
  delete faults.arxiv;
  const second = await run({ taskId: "second", previous: first.folder });
  expect(second.result.answer).not.toBe(first.result.answer);
  expect(second.result.changes.changed).toBe(false);
  expect(readFileSync(join(second.folder, "changes.md"), "utf8")).toContain(
    "Down in this run or the one before: arxiv",
  );
});

test("SearXNG's limiter is named", async () => {
  const { run } = await openWeb({ searxng: searxngLimiter() }, { patience_seconds: 0.1 });
  await expect(run({}, { sources: ["searxng"] })).rejects.toThrow(/limiter allows 4 JSON requests an hour/);
});
