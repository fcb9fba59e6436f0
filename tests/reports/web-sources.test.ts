import { expect, test } from "vitest";
import { viewMethod } from "../../lib/results/reports/method-view.js";
import { renderSearchLog } from "../../lib/results/reports/search-log.js";
import { loadTemplates } from "../../lib/results/reports/templates.js";

const search = {
  ...{
    phase: "1",
    viewpoint: "market",
    query: "roof paint",
    source: "tavily, arxiv",
    searched_at: "2026-01-01T00:00:00Z",
  },
  ...{ filters: {}, result_count: 0, source_ids: [], error: null },
  passed_over: [
    { title: "Old news", url: "https://a.example/1", published_at: "2001-01-01", reason: "before_since" },
    { title: "", url: "https://b.example/2", published_at: null, reason: "robots.txt forbids it" },
  ],
  lost_sources: [{ source: "arxiv", error: "It timed out." }],
};
const runOf = (corpora) => ({
  header: { goal: "Roofs", engine: { models: [] }, corpora },
  ...{
    searches: [search],
    sources: [],
    evidence: [],
    failures: [],
    gaps: [],
    claims: [],
    counterSearches: [],
    calls: [],
    filters: {},
    stopReason: "budget",
  },
});

test("web services get no corpus size, and what was lost is told apart from what a filter left out", async () => {
  const templates = await loadTemplates("en", undefined);
  const log = renderSearchLog(runOf([]), templates);
  expect(log).toContain("passed over by a filter: 1. Pages that could not be read: 1.");
  expect(log).toContain("Searched: tavily, arxiv.");
  expect(log).toContain(
    "- Could not be read: https://b.example/2: robots.txt forbids it\n- No answer from arxiv: It timed out.",
  );
  expect(log).not.toContain("## Corpora");
  const method = viewMethod(runOf([]), 0, templates.say);
  expect(method[0]).toMatch(/^Searched: tavily, arxiv\. Searches: 1,/);
  expect(method).toContain("Pages that could not be read: 1. See search_log.md.");
  const [mixed] = viewMethod(runOf([{ name: "notes", documents: 3, skipped: [] }]), 0, templates.say);
  expect(mixed).toMatch(/^Searched: tavily, arxiv, and notes \(documents: 3\)\./);
});
