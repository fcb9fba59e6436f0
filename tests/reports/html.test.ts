import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test } from "vitest";
import { auditRun } from "../../index.js";
import { sha256 } from "../../lib/platform/hash.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { exportRun } from "../../lib/results/exports/export-run.js";
import { renderHtmlReport } from "../../lib/results/reports/html/html-report.js";
import { parseMarkdown, wordsIn } from "../../lib/results/reports/html/parse-markdown.js";
import { contextReader } from "../../lib/results/reports/html/quote-context.js";
import { loadTemplates } from "../../lib/results/reports/templates.js";
import { MARKUP, markedUpRun } from "../support/marked-up-run.js";
import { research } from "../support/runs.js";
import { scratch } from "../support/scratch.js";

const FILE = "final_report.html";
const textsOf = (root, selector) => [...root.querySelectorAll(selector)].map(({ textContent }) => textContent);
const squeezed = (text) => text.replace(/\s+/g, "");

let run: Awaited<ReturnType<typeof research>>;
beforeAll(async () => {
  const request = { goal: "Solvane roof coating" };
  run = await research(request, packagePath("examples/roof-coating"), { no_models: true });
});

async function render(markdown, language = "en", overrides = undefined as string | undefined) {
  const sources = run.rows("sources");
  const record = {
    header: run.rows("journal")[0],
    claims: run.claims,
    evidence: run.rows("evidence"),
    sources,
    gaps: run.pack.gaps,
    conclusion: run.pack.conclusion,
  };
  const textOf = (id) => run.text(sources.find(({ source_id }) => source_id === id).path);
  return renderHtmlReport(markdown, record, await loadTemplates(language, overrides), textOf);
}

test("the page says what the Markdown says, in its order, and is the same each time", async () => {
  const { document } = parseHTML(run.text(FILE));
  for (const added of document.querySelectorAll(".kind, aside, .filter, .context, .picture, footer, dialog, script"))
    added.remove();
  expect(squeezed(document.body.textContent)).toBe(squeezed(wordsIn(parseMarkdown(run.report))));
  expect(await render(run.report)).toBe(run.text(FILE));
});

test("every link inside the page leads somewhere, and every quote has its context", () => {
  const { document } = parseHTML(run.text(FILE));
  const anchors = [...document.querySelectorAll("a[href^='#']")].map((link) => link.getAttribute("href").slice(1));
  expect(anchors.filter((id) => document.querySelectorAll(`[id="${id}"]`).length !== 1)).toEqual([]);
  expect(document.querySelectorAll("a[data-cite]").length).toBe(run.report.match(/\]\(#c\d+\)/g).length);
  // A finding in its source's very words is a quote too.
  expect(textsOf(document, ".quote").length).toBeGreaterThanOrEqual(run.report.match(/” \(\[/g).length);
  expect(textsOf(document, "mark").map(squeezed)).toEqual(textsOf(document, ".quote").map(squeezed));
});

test("a section that the page does not know is shown, and a line is filtered by the claim that it judges", async () => {
  const [first, other] = [run.headline, run.claims.find(({ status }) => status !== run.headline.status)];
  const verdict = `${other.status} (${(await loadTemplates("en", undefined)).say(`lean.${other.lean}`)})`;
  const line = `- [${other.label}](#${other.label.toLowerCase()}) ${verdict}, not ${other.status}. See [C1](#c1).`;
  const { document } = parseHTML(await render(`${run.report}\n## Afterword\n\n${line}\n`));
  const item = document.querySelector(".detail > section:last-child li");
  expect(textsOf(document, "nav a").at(-1)).toBe("Afterword");
  expect(item.getAttribute("data-statuses")).toBe(other.status);
  expect(item.querySelector(".status").nextSibling.textContent).toMatch(/^ \(/);
  expect(item.querySelector("[data-cite=C1]").getAttribute("data-status")).toBe(first.status);
});

test("a context counts code points, and is cut between words", () => {
  const text = `${"🚢 ferry ".repeat(50)}QUOTE${" harbour".repeat(50)}`;
  const { before, quote, after } = contextReader(() => text)("source", { char_start: 400, char_end: 405 });
  expect(quote).toBe("QUOTE");
  expect(before).toMatch(/^… (ferry )?(🚢 ferry )+$/u);
  expect(after).toMatch(/^( harbour)+ …$/);
});

test.each(["ja", "zh"])("the page's own %s phrases are all there, with the same values", (language) => {
  const values = (code) =>
    Object.entries<string>(
      JSON.parse(readFileSync(packagePath(`templates/reports/html-wording/${code}.json`), "utf8")),
    ).map(([key, phrase]) => [key, phrase.match(/\{\{\w+\}\}/g)?.sort()]);
  expect(values(language)).toEqual(values("en"));
});

test("a new language can word the page, and Markdown of a user's own loads nothing", async () => {
  const overrides = scratch({ "wording/fr.json": '{"html.kind": "Rapport <de> recherche"}' });
  const { document } = parseHTML(await render("![a](a.png) <img src=b.png> [C1](#c1)", "fr", overrides));
  expect(textsOf(document, ".kind, h1")).toEqual(["Rapport <de> recherche", "Solvane roof coating"]);
  expect(document.querySelectorAll("img").length).toBe(0);
});

test("markup in the goal and in a source stays text in HTML, Markdown and CSV", async () => {
  const marked = await markedUpRun();
  const { document } = parseHTML(marked.text(FILE));
  const { url, before, ...printed } = MARKUP;
  for (const text of [before, ...Object.values(printed)]) expect(document.body.textContent).toContain(text);
  expect(textsOf(document, "mark")).toContain(MARKUP.quote);
  expect(document.querySelectorAll("img, i, body style, [data-cite=C77], [data-cite=C88]").length).toBe(0);
  expect(document.querySelectorAll("script").length).toBe(1);
  const links = [...document.querySelectorAll("a[href]")].map((link) => link.getAttribute("href"));
  expect(links.filter((href) => !/^#[\w-]+$/.test(href))).toEqual([
    "https://outlet-1.example/a%22%29%3Cimg/src=url.png%3E%7Cx",
  ]);

  for (const text of Object.values(printed)) expect(wordsIn(parseMarkdown(marked.report))).toContain(text);
  expect(marked.report).not.toMatch(/(?<!\\)<|!\[/);

  const [row] = parse((await exportRun(marked.folder, "csv")).bytes, { bom: true, columns: true });
  expect(row.for).toContain(`${MARKUP.quote} (${url})`);
});

test("audit names an unknown citation in the page, and does not ask an older run for one", async () => {
  const forged = run.text(FILE).replace(/data-cite="C\d+"/, 'data-cite="C99"');
  const manifest = { ...run.pack.manifest, [FILE]: sha256(forged) };
  writeFileSync(join(run.folder, FILE), forged);
  writeFileSync(join(run.folder, "audit_pack.json"), JSON.stringify({ ...run.pack, manifest }));
  const line = forged.split("\n").findIndex((text) => text.includes("C99")) + 1;
  const { problems } = await auditRun(run.folder);
  expect(problems).toContainEqual({ file: FILE, line, message: "It cites C99, which is no claim." });

  const older = packagePath("tests/audit/format-1");
  expect(existsSync(join(older, FILE))).toBe(false);
  expect((await auditRun(older)).problems).toEqual([]);
});
