import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test } from "vitest";
import { exportRun, ResearchOrchestrator } from "../../index.js";
import { isOwnOutput } from "../../lib/documents/own-output/recognise.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { reviewRun } from "../../workflows/review/review-run.js";
import { readFile } from "../documents/read-file.js";
import { openAiServer } from "../support/openai-server.js";
import { articles, openRun, research, researchBy } from "../support/runs.js";
import { jsonLines, scratch } from "../support/scratch.js";
import { simulatedWriter } from "../support/simulated-writer.js";

const QUICK = { no_models: true, depth: "quick" };
const CLAIM = "The Tarn ferry reduces commuting time.";
const JARGON =
  /\w\.(?:md|txt|jsonl?|png)\b|[0-9a-f]{12}|\bC\d+\b|VERIFIED|CONDITIONED|CONTESTED|UNSUPPORTED|handout\.|\s--\w|chat model|\btier\b/;

const squeezed = (text) => text.replace(/\s+/g, " ");

const made = new Map();
function exported(folder, format = "docx") {
  if (!made.has(folder + format)) made.set(folder + format, readBack(folder, format));
  return made.get(folder + format);
}

async function readBack(folder, format) {
  const { name, bytes, warnings } = await exportRun(folder, format);
  const text = squeezed((await readFile(name, bytes)).documents[0].text);
  return { bytes, warnings, text, xml: (part) => strFromU8(unzipSync(bytes)[`word/${part}.xml`]) };
}

const runs = {};
beforeAll(async () => {
  const notes = scratch({
    "survey_notes-2024.txt": `A survey found that the Tarn ferry reduces commuting time. The fare is £4.\n`,
    "timings.txt": "Timings by the harbour office show that the Tarn ferry reduces commuting time.\n",
    "broken.pdf": "%PDF-1.4 damaged",
  });
  const memo = join(scratch({ "board_memo.md": `${CLAIM}\n\nThe Tarn tunnel opened in 1932.\n` }), "board_memo.md");
  const by = (method) => researchBy((request, settings) => new ResearchOrchestrator({ settings })[method](request));
  runs.research = await research(
    "Does the Tarn ferry reduce commuting time?",
    articles(
      { text: `A survey found that the Tarn ferry reduces commuting time.`, authors: ["Ann van Dijk", "Lee, Bo"] },
      { text: "The Tarn ferry does not reduce commuting time.", title: "Ωμέγα <b>&</b> Жук 한 ≥ 5 °C µ € ✓" },
    ),
    QUICK,
  );
  runs.verify = await by("verify")({ document: memo }, notes, QUICK);
  runs.table = await by("table")({ questions: ["How much is the fare?"], each: "document" }, notes, QUICK);
  const [{ evidence_id }] = runs.research.rows("evidence");
  const entry = { evidence_id, kind: "opinion", name: "Mira Holt", reason: "It is a leader." };
  const changes = join(scratch({ "changes.jsonl": jsonLines([entry]) }), "changes.jsonl");
  runs.review = openRun((await reviewRun({ folder: runs.research.folder, changes, out: scratch() })).folder);
});

test("Word and PDF give the answer first, and numbered references with their authors", async () => {
  for (const format of ["docx", "pdf"]) {
    const { text } = await exported(runs.research.folder, format);
    expect(text).toMatch(/commuting time\? .*As of 30 June 2026.*Answer .*\[1.*Method and limits .*References/);
    expect(text).toMatch(
      /\[\d\] Story 1 · Ann van Dijk; Lee, Bo · outlet-1.example · 1 March 2024 \W?https:..outlet-1/,
    );
    expect(text).toMatch(/≥ 5 °C [µμ] € ✓/);
    expect(text).toContain("Ωμέγα <b>&</b> Жук");
    expect(text).not.toMatch(JARGON);
    expect(isOwnOutput(text)).toBe(true);
  }
});

test("each number in Word leads to the reference that bears it, and to the source that was quoted", async () => {
  const { text, xml } = await exported(runs.research.folder);
  const valuesOf = (pattern) => Array.from(xml("document").matchAll(pattern), ([, value]) => value);
  expect(valuesOf(/w:bookmarkStart w:name="(\w+)"/g)).toEqual(expect.arrayContaining(valuesOf(/w:anchor="(\w+)"/g)));
  const ids = valuesOf(/w:bookmarkEnd w:id="(\d+)"/g);
  expect(new Set(ids).size).toBe(ids.length);
  const quoted = [...text.matchAll(/\((outlet-\d.example), [^)]+\) \[(\d)\]/g)];
  expect(quoted.length).toBeGreaterThan(1);
  for (const [, outlet, number] of quoted)
    expect(text.split("References")[1]).toMatch(new RegExp(`\\[${number}\\][^[]*· ${outlet}`));
  expect(xml("document")).toMatch(/<wpg:wgp .*outlet-2\.example.*<\/wpg:wgp>.*Who said what/);
});

test("a character that no font has is marked and reported in a PDF, and kept in Word", async () => {
  const [pdf, word] = [await exported(runs.research.folder, "pdf"), await exported(runs.research.folder)];
  expect(pdf.warnings).toEqual([expect.stringContaining("(한)")]);
  expect(pdf.text).toContain("stands for characters that could not be printed");
  expect([word.warnings, word.text.includes("한")]).toEqual([[], true]);
});

test("a check, a table, a review and a run of format 1 name no file, label or status", async () => {
  const said = {
    verify: [
      /Verification of “Board memo”/,
      /Survey notes 2024/,

      /read: 1 \(Broken\)/,
    ],
    table: [/Survey notes 2024.*£4 \[1\]/],
    review: [/A person has reviewed/, /Mira Holt.*Reason: It is a leader/],
  };
  for (const [kind, patterns] of Object.entries(said)) {
    const { text } = await exported(runs[kind].folder);
    for (const pattern of patterns) expect(text).toMatch(pattern);
    expect(text).not.toMatch(JARGON);
    expect(text).not.toMatch(/board_memo|survey_notes/);
  }
  const { text } = await exported(packagePath("tests/audit/format-1"));
  expect(text).toContain("Ferry timetable review (fictional) · Norvik Transport Bureau");
  expect(text).not.toMatch(JARGON);
});

test("a written report keeps its sections and options, and each sentence says how firm it is", async () => {
  const server = await openAiServer((received) => simulatedWriter(received) ?? "no");
  const run = await researchBy((request, settings) =>
    new ResearchOrchestrator({ settings, env: server.env }).run(request),
  )("Should we use Solvane roof coating?", packagePath("examples/roof-coating"), {
    ...QUICK,
    engine: "openai",
    model: "m1",
  });
  const { text, xml } = await exported(run.folder);
  const [{ text: sentence }] = run.pack.written.sections[0].paragraphs[0];
  expect(text).toContain(sentence.slice(0, -1));
  expect(text).toMatch(/\[\d+ · one source\]\..*Options.*Go ahead.*What would change the choice/);
  expect(text).toContain(`Each of the ${run.pack.written.checked} sentences`);
  expect(text).not.toMatch(JARGON);
  expect(xml("document")).toContain("<w:tblHeader/>");
});

test("a Japanese report is set in fonts that the PDF carries, and is marked as Japanese in Word", async () => {
  const quote = "のりあい号は利用者の待ち時間を短縮した。";
  const documents = articles({ text: quote, title: "运行实绩" });
  const { folder } = await research("のりあい号は利用者の待ち時間を短縮したか", documents, QUICK);
  const [pdf, word] = [await exported(folder, "pdf"), await exported(folder)];
  for (const { text, warnings } of [pdf, word]) {
    expect(text.replaceAll(" ", "")).toMatch(new RegExp(`結論.*${quote}.*参考文献.*运行实绩`));
    expect([warnings, isOwnOutput(text)]).toEqual([[], true]);
  }
  const file = pdf.bytes.toString("latin1");
  expect(file).toMatch(/noto-sans-jp-\d+-bold/);
  expect(file.match(/\/FontFile2 /g).length).toBe(file.match(/\/Subtype \/Type0/g).length);
  expect(word.xml("styles")).toMatch(/w:eastAsia="Yu Gothic".*w:eastAsia="ja-JP"/);
});

test("CSL-JSON has the authors", async () => {
  const items = JSON.parse((await exportRun(runs.research.folder, "csl")).bytes.toString());
  expect(items.flatMap(({ author = [] }) => author)).toEqual([
    { family: "van Dijk", given: "Ann" },
    { family: "Lee", given: "Bo" },
  ]);
});

test("the page of each kind of report links only to the web and to itself", () => {
  for (const { folder } of Object.values(runs)) {
    const { document } = parseHTML(readFileSync(join(folder, "final_report.html"), "utf8"));
    const links = [...document.querySelectorAll("[href]")].map((link) => link.getAttribute("href"));
    expect(links.length).toBeGreaterThan(3);
    expect(links.filter((href) => !/^https:/.test(href) && !document.getElementById(href.slice(1)))).toEqual([]);
  }
});

test("every phrase of the Word and PDF files ships in each language", () => {
  const [en, ...others] = ["en", "ja", "zh"].map((code) =>
    Object.keys(JSON.parse(readFileSync(packagePath(`templates/reports/handout-wording/${code}.json`), "utf8"))),
  );
  expect(others).toEqual([en, en]);
});
