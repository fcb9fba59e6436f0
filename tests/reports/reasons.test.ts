import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseHTML } from "linkedom";
import { beforeAll, describe, expect, test } from "vitest";
import { folderRun } from "../../lib/jobs/shelves/folder-run.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { attackViewer } from "../../lib/results/reports/attack-view.js";
import { QuoteView } from "../../lib/results/reports/quote-view.js";
import { statusReason } from "../../lib/results/reports/status-reason.js";
import { loadTemplates } from "../../lib/results/reports/templates.js";
import { determineStatus } from "../../lib/rules/claims/status.js";
import { qualityScore } from "../../lib/rules/evidence/scoring.js";
import { listRuns } from "../../lib/runs/list-runs.js";
import { research } from "../support/runs.js";

const { say } = await loadTemplates("en", undefined);

let made = 0;
function item(stance, tier = "B", extra = {}) {
  const graded = { tier, bias_flags: [] };
  const ids = { evidence_id: `e${++made}`, cluster_id: `k${made}`, source_id: `s${made}` };
  const counted = stance !== "supersedes" && stance !== "unproven";
  return { ...ids, stance, counted, quality_score: qualityScore(graded, 1), ...graded, ...extra };
}
const [pro, con] = ["supports", "refutes"].map((stance) => (tier?, extra?) => item(stance, tier, extra));

test.each([
  ["VERIFIED", [pro(), pro()], /^2 independent sources support it\. Nothing was found to contradict it\. Two high/],
  [
    "VERIFIED",
    [pro(), pro(), con("D")],
    /One source contradicts it, though not of high quality.*outweighs the dissent/,
  ],
  ["VERIFIED", [pro(), pro(), con("B", { counted: false })], /What is said against it does not count/],
  ["REFUTED", [con(), con()], /^2 independent sources contradict it\. Nothing was found to support it.*refute it\.$/],
  ["CONTESTED", [pro(), con()], /neither side clearly prevails/],
  ["CONDITIONED", [pro("S")], /official record or a study, so it is supported.*lacks a second/],
  ["CONDITIONED", [pro(), pro("C")], /1 of them of high quality.*fewer than two of its sources/],
  ["CONDITIONED", [pro(), item("qualifies")], /holds only in some cases/],
  ["UNSUPPORTED", [pro("B", { cluster_id: "k" }), pro("B", { cluster_id: "k" })], /2 documents count as 1.*too few/],
  ["UNSUPPORTED", [pro("C"), pro("C"), con()], /Weak sources cannot establish/],
  ["UNSUPPORTED", [con()], /needs two high-quality sources against it/],
  ["UNSUPPORTED", [con(), con(), pro("C")], /too much support to be called refuted/],
  ["UNSUPPORTED", [item("unproven"), item("supersedes")], /neither established.*withdrawal.*calls it unproven/],
  ["UNSUPPORTED", [], /^Nothing that was read bears on it/],
])("a reason for %s (%#)", (status, evidence, words) => {
  const settings = { risk: "normal", overview: false };
  const verdict = determineStatus(evidence, { counterSearched: true, relevance: "medium", settings });
  expect(verdict.status).toBe(status);
  expect(statusReason(verdict, evidence, say).join(" ")).toMatch(words);
});

test("the searches against a claim say what each found, and never 'none' above a quote against", () => {
  const against = con();
  const quotes = new QuoteView([{ source_id: against.source_id, publisher: "Fact *Desk*" }], say);
  const search = (source_ids, error = null) => ({
    ...{ phase: "3.5", viewpoint: "c", query: "ferry [C9]", source: "notes" },
    ...{ source_ids, error },
  });
  const view = (searches, evidence, failures = []) =>
    attackViewer({ header: {}, searches, failures }, quotes, say)({ claim: { claim_id: "c" }, evidence });
  expect(view([search([against.source_id]), search([]), search([], "down")], [against])).toEqual({
    summary: expect.stringMatching(/^2 searches .* found some\.$/),
    lines: ["contradicted by Fact \\*Desk\\*", "nothing came back", "the search failed"].map(
      (found) => `“ferry \\[C9\\]”: ${found}.`,
    ),
  });
  expect(view([search(["other"])], [against]).summary).toContain("none beyond what is quoted here");
  expect(view([search(["other"])], []).summary).toMatch(/found none\.$/);
  expect(view([search([], "down")], []).summary).toBe("Every search against it failed.");
  expect(view([], [], [{ kind: "verification_skipped", claim_id: "c" }]).summary).toContain("were spent");
  expect(view([], []).summary).toContain("only key claims get one");
});

test.each(["ja", "zh"])("the %s reasons have every phrase, with the same values", (language) => {
  const values = (code) =>
    Object.entries<string>(
      JSON.parse(readFileSync(packagePath(`templates/reports/reason-wording/${code}.json`), "utf8")),
    ).map(([key, phrase]) => [key, new Set(phrase.match(/\{\{(?!else)\w+\}\}/g))]);
  expect(values(language)).toEqual(values("en"));
});

describe("a run with claims that only mirror others", () => {
  let run: Awaited<ReturnType<typeof research>>;
  const blocks = () => run.report.split(/^### (?=C\d+$)/m).slice(1);
  const lines = (text, pattern) => text.split("\n").filter((line) => pattern.test(line)).length;
  beforeAll(async () => {
    run = await research("Solvane roof coating", packagePath("examples/roof-coating"), { no_models: true });
    expect(run.rows("claim_cards").some(({ included }) => !included)).toBe(true);
  });

  test("every place gives the same counts", async () => {
    const { report, claims, pack, result, folder } = run;
    const { document } = parseHTML(run.text("final_report.html"));
    const checkpoint = (phase) => pack.phase_results.find((one) => one.phase === phase).summary;
    const agree = (expected, places) =>
      expect(places.map(([text, pattern]) => Number(pattern.exec(text)?.[1]))).toEqual(places.map(() => expected));

    expect([blocks().length, pack.summary.claims]).toEqual([claims.length, claims.length]);
    agree(claims.length, [
      ...["2", "3.5", "4"].map((phase) => [checkpoint(phase), /(\d+) claims/]),
      [report, /Claims tested: (\d+)/],
      [report, /one independent source alone: \d+ of (\d+)/],
      [document.querySelector(".glance h2").textContent, /(\d+)/],
      [document.querySelector(".filter label").textContent, /(\d+)/],
    ]);
    const byStatus = (count) => Object.fromEntries(Object.keys(result.counts).map((status) => [status, count(status)]));
    const tallies = [
      result.counts,
      (await listRuns(dirname(folder)))[0].counts,
      (await folderRun(folder, readdirSync(folder))).counts,
      byStatus((status) => blocks().filter((block) => block.includes(`** ${status} (`)).length),
      byStatus((status) => document.querySelectorAll(`article.claim[data-status=${status}]`).length),
      byStatus((status) => Number(document.querySelector(`.glance [data-status=${status}] b`).textContent)),
      byStatus((status) => Number(document.querySelector(`.filter [data-status=${status}] b`)?.textContent ?? 0)),
    ];
    expect(tallies).toEqual(
      tallies.map(() => byStatus((status) => claims.filter((one) => one.status === status).length)),
    );

    agree(lines(report, /^\*Searches against it\*$/), [
      [checkpoint("3.5"), /^(\d+) of/],
      [report, /(\d+) had a search made against them/],
    ]);
    agree(lines(report, /^\*Against\*$/), [
      [checkpoint("3.5"), /(\d+) with evidence against/],
      [report, /(\d+) met evidence against them/],
    ]);
    const log = run.text("search_log.md");
    agree(result.usage.searches, [
      [report, /Searches: (\d+)/],
      [log, /Searches: (\d+)/],
    ]);
    const listed = blocks().map((block) => lines(block.split("*Searches against it*")[1] ?? "", /^- “/));
    expect(listed).toEqual(claims.map(({ label }) => lines(log, new RegExp(`^Against ${label} \\(`))));
    agree(lines(log, /^Against /), [[report, /of which (\d+) looked for counter-evidence/]]);
    agree(lines(report, /\| \[copy\]/), [[report, /of which (\d+) gave evidence/]]);
  });

  test("each claim gives a reason with no score, and the search log gives no id for a claim or a gap", () => {
    for (const block of blocks()) {
      const [why] = block.match(/^\*\*Why:\*\* .*search.*$/m);
      expect(why).not.toMatch(/\d\.\d|weight|cluster|tier|reason\.|attack\./);
      expect(/contradicts? it[,. ]/.test(why.replace("Nothing was found to contradict it.", ""))).toBe(
        block.includes("*Against*"),
      );
    }
    expect(run.report).toMatch(/Not among the findings, since it only denies, limits or reverses \[C\d+\]/);
    expect(run.text("search_log.md")).not.toMatch(/claim-[0-9a-f]{12}|gap-\d/);
  });
});
