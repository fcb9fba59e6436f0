import { expect, test } from "vitest";
import { sum } from "../../lib/platform/lists.js";
import { cslName } from "../../lib/results/exports/csl-names.js";
import { findingOf } from "../../lib/results/exports/handout/findings.js";
import { PAGE, textOf } from "../../lib/results/exports/handout/handout.js";
import { layTable } from "../../lib/results/exports/handout/lay-table.js";
import { nameOfFile, sourceNames } from "../../lib/results/exports/handout/readable-names.js";
import { numberSpans } from "../../lib/results/exports/handout/reference-list.js";
import { writePdf } from "../../lib/results/exports/pdf/write-pdf.js";
import { dropDeadLinks } from "../../lib/results/reports/html/live-links.js";
import { readFile } from "../documents/read-file.js";

const spans = (text) => [{ text }];

test("numbers that follow one another become a range", () => {
  expect(textOf(numberSpans([9, 1, 2, 4, 5, 6, 7, 4]))).toBe("1, 2, 4–7, 9");
});

test.each([
  ["finance/audit-letter_2024.pdf", "Audit letter 2024"],
  ["minutes-2024-11-21.md", "Minutes 2024-11-21"],
  ["notes.jsonl:12", "Notes"],
  ["議事録_第3回.docx", "議事録 第3回"],
])("%s is called %s", (location, name) => expect(nameOfFile(location)).toBe(name));

test("one of three rival answers is disputed, and not denied", () => {
  const evidence = ["supports", "refutes", "refutes"].map((stance, at) => ({
    ...{ stance, cluster_id: `k${at}`, source_id: `s${at}`, quote: "Words.", counted: true, kind: "report" },
    ...{ quality_score: 0.6, certainty: 1, freshness: 1, origin: null, tier: "B", bias_flags: [] },
  }));
  const claim = { label: "C1", answer: "14.7 percent", status: "CONTESTED", lean: "refutes", conditions: [] };
  expect(findingOf(claim, evidence)).toMatchObject({ firmness: "disputed", isDenied: false, grounds: { length: 3 } });
});

test("a source whose file has only a number goes by its first words", () => {
  const { title } = sourceNames(() => "Notice of rent review\nThe rent rises.");
  const source = { title: "scan0001", location: "post/scan0001.pdf", url: null, path: "sources/a.txt" };
  expect([title(source), title({ ...source, title: "Lease" })]).toEqual(["Notice of rent review", "Lease"]);
});

test("only a paper's personal names are split", () => {
  expect(cslName("J. R. O'Neil", true)).toEqual({ family: "O'Neil", given: "J. R." });
  for (const [name, isOfPaper] of [
    ["Harbour Post", false],
    ["RECOVERY Collaborative Group", true],
    ["李明", true],
  ])
    expect(cslName(name, isOfPaper)).toEqual({ literal: name });
});

test("a wide table is cut into tables of the page's width, each with the first column", () => {
  const line = (prefix) => Array.from({ length: 12 }, (_, at) => spans(`${prefix}${at}`));
  const tables = layTable(line("Question "), [{ cells: line("a".repeat(40)) }]);
  expect(tables.map(({ head }) => textOf(head[0]))).toEqual(Array(3).fill("Question 0"));
  expect(tables.flatMap(({ rows }) => rows[0].cells.slice(1))).toEqual(line("a".repeat(40)).slice(1));
  for (const { widths } of tables) expect(sum(widths)).toBeCloseTo(PAGE.textWidth);
});

test("in a PDF no heading ends a page, and a row that is taller than a page loses nothing", async () => {
  const section = (_, at) => [
    { kind: "heading", level: 1, spans: spans(`Part ${at}`) },
    ...layTable(
      [spans("Name"), spans("Words")],
      [{ cells: [spans("x"), spans(`${"word ".repeat(at * at * 12)}end${at}.`)] }],
    ),
  ];
  const blocks = Array.from({ length: 12 }, section).flat();
  const { bytes } = await writePdf(
    { title: "Title", language: "en", eastAsian: "zh", madeAt: new Date(0), blocks },
    "",
  );
  const [{ text, pageStarts }] = (await readFile("a.pdf", bytes)).documents;
  const pages = pageStarts.map((start, at) => text.slice(start, pageStarts[at + 1]));
  expect(pages.length).toBeGreaterThan(4);
  for (const page of pages) expect(page).not.toMatch(/Part \d+(?!.*(?:word|end))/s);
  for (let at = 0; at < 12; at++) expect(text).toContain(`end${at}.`);
});

test("a link to a missing anchor or to a file becomes plain text", () => {
  const links = (...hrefs) => `<p id="c1">${hrefs.map((href) => `<a${href && ` href="${href}"`}>x</a>`).join("")}</p>`;
  expect(dropDeadLinks(links("#c1", "#c2", "changes.md", "https://a.example/"))).toBe(
    links("#c1", "", "", "https://a.example/"),
  );
});
