import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../../lib/platform/package-files.js";
import { readFile } from "../../documents/read-file.js";
import { look } from "../../support/browser.js";
import { MARKUP, markedUpRun } from "../../support/marked-up-run.js";
import { expectAccessible } from "./accessible.js";
import { CLAIMS, checkedRun, feesRun, ferryRuns, shelve } from "./result-runs.js";
import { button, follow, open, sees, stage } from "./stage.js";

const texts = (page, selector) => page.locator(selector).allInnerTexts();

async function download(page, name, within = page) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(within, name).first().click()]);
  return readFileSync(await saved.path());
}

async function closePanel(page) {
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** Shows a run in another state than the server's, until the function that it returns is called. */
async function holdAs(page, runId, state) {
  const address = `**/api/v1/runs/${runId}`;
  const { body } = await stage.server.api(`runs/${runId}`);
  await page.route(address, (route) => route.fulfill({ json: { ...body, ...state } }));
  return () => page.unroute(address);
}

export function resultFlows() {
  test("a run is stopped and resumed, shows its answer so far and then its report, and is renamed and deleted", async () => {
    const page = await open("", /status of 404/);
    const { runId } = (await stage.server.api("runs", { body: { goal: "When did Tarn Bridge open?" } })).body;
    await page.goto(`${stage.server.url}/#/runs/${runId}`);
    await button(page, "Stop").dblclick();
    await sees(page, ".run-header", "Stopped");
    await look(page, "run-stopped", { dark: true });
    // The run ends too soon after its first evidence for a test to look in between.
    const rejoined = page.waitForRequest((request) => request.headers()["last-event-id"]);
    await button(page, "Resume").click();
    await sees(page, ".run-header", /Working|Waiting/);
    const release = await holdAs(page, runId, { status: "running" });
    await sees(page, ".provisional", /1932.*Provisional/s);
    await sees(page, "[data-state=done]", "Gathering evidence");
    await look(page, "run-underway", { dark: true });
    await expectAccessible(page);
    await rejoined;
    await release();

    await sees(page, ".report section", "1932");
    await sees(page, ".under-report h2", /follow-up/i);
    await page.locator(".under-report textarea").waitFor();
    await look(page, "run-report", { dark: true });
    await expectAccessible(page);
    await page.getByRole("button", { name: /^Rename/ }).click();
    await page.getByLabel("Name", { exact: true }).fill("The opening");
    await page.keyboard.press("Enter");
    await sees(page, "h1", "The opening");
    await button(page, "Delete The opening").click();
    await button(page.locator("dialog"), "Delete").click();
    await page.waitForURL(/#\/history$/);
    expect((await stage.server.api(`runs/${runId}`)).status).toBe(404);
  });

  test("a failed run says why, and its question can be edited", async () => {
    const [runId] = await ferryRuns();
    const page = await open();
    await holdAs(page, runId, { status: "failed", error: { code: "service-down", message: "HTTP 503", hint: "" } });
    await page.goto(`${stage.server.url}/#/runs/${runId}`);
    await sees(page, "[role=alert]", "not answering");
    await look(page, "run-failed", { dark: true });
    await button(page, "Edit and start again").click();
    await expect.poll(() => page.locator("main textarea").first().inputValue()).toContain("Wend ferry");
  });

  test("each citation opens its quote in the document, with its place, and gives the focus back", async () => {
    const page = await open(`runs/${await checkedRun()}`);
    await button(page, "Quotes for C1").first().click();
    await sees(page, "dialog .document", "It has held ever since.");
    expect(await texts(page, "dialog mark")).toEqual([CLAIMS[0]]);
    await sees(page, ".quote-head", "Page 2");
    await closePanel(page);
    await sees(page, ".cite:focus", "C1");

    await page.locator(".report > section .quote-link", { hasText: "Staff" }).first().click();
    await sees(page, "dialog td", "Moorgate");
    expect(await texts(page, "dialog td mark")).toEqual(["Ferndale", "92"]);
    await sees(page, ".quote-head", "Sheet “Depots”, A2:B2");
    await look(page, "quote-sheet", { dark: true });
    await closePanel(page);

    const line = page.locator(".report li li", { hasText: "oak [2] [C1]" }).first();
    expect(await line.getByRole("button").allInnerTexts()).toEqual(["Lock survey"]);
    await line.getByRole("button").press("Enter");
    await sees(page, "dialog h3", /^The gates$/);
    expect(await page.locator("dialog .document").innerText()).not.toMatch(/[#*]/);
    await sees(page, ".quote-head", "6 May 2024");
    const { y } = await page.locator("dialog mark").boundingBox();
    expect([y > 0, y < page.viewportSize().height]).toEqual([true, true]);
    await expectAccessible(page);
    await closePanel(page);
    await sees(page, ".quote-link:focus", "Lock survey");
    expect(await page.locator("main").innerText()).not.toMatch(/[0-9a-f]{12}/);
  });

  test("the whole report is printed from wherever it is scrolled, and a tab keeps its position", async () => {
    const page = await open(`runs/${await checkedRun()}`);
    await sees(page, ".report li", CLAIMS.at(-1));
    expect(await page.locator(".report").innerText()).not.toContain("Documents searched");
    const printed = async () => (await readFile("page.pdf", await page.pdf({ format: "A4" }))).documents[0];
    const top = await printed();
    await page.evaluate("scrollTo(0, 1500)");
    const { text, pageStarts } = await printed();
    expect(text).toBe(top.text);
    expect(pageStarts.length).toBeGreaterThan(3);
    for (const part of ["River works", "Beacon 30", "Documents searched", "Each claim and its quotes", "Lock survey"])
      expect(text).toContain(part);
    expect(text).not.toMatch(/Sign out|Whole folder|Rename/);

    await follow(page, "Files");
    await look(page, "run-files", { dark: true });
    expect(String(await download(page, "The report as text (Markdown)"))).toMatch(/^# River works/);
    await follow(page, "Report");
    await expect.poll(() => page.evaluate("scrollY")).toBe(1500);
    await button(page, "Method and limits").click();
    await sees(page, ".report li", "Documents searched");
  });

  test("a second download comes while the first loads, and an export's warning is shown", async () => {
    const page = await open(`runs/${await checkedRun()}`);
    const held = [];
    await page.route("**/export?format=docx", (route) => held.push(route));
    await button(page, "Word").click();
    expect(String(await download(page, "PDF"))).toMatch(/^%PDF/);
    await sees(page, ".run-header [role=alert]", "한");
    expect(String(await download(page, "Whole folder"))).toContain("audit_pack.json");
    const [word] = await Promise.all([page.waitForEvent("download"), held[0].continue()]);
    expect(word.suggestedFilename()).toBe("River works.docx");
    expect(readFileSync(await word.path(), "latin1")).toContain("word/document.xml");
  });

  test("a table sorts by its amounts, opens a cell's quote, and downloads safely", async () => {
    const page = await open(`runs/${await feesRun()}`);
    const table = page.locator(".report-table").first();
    const names = () => table.locator("td:first-child").allInnerTexts();
    await button(table, "How much is the annual fee?").click();
    await expect.poll(names).toEqual(["cleaning.md", "=lift.md", "roof.md", "picnic.md"]);
    await button(table, "How much is the annual fee?").click();
    await expect.poll(names).toEqual(["roof.md", "=lift.md", "cleaning.md", "picnic.md"]);
    await look(page, "run-table", { dark: true });
    await expectAccessible(page);
    await table.locator(".cite").first().click();
    await sees(page, "dialog mark", "£120,000");
    await closePanel(page);
    expect(String(await download(page, "CSV", table))).toContain(`"'=lift.md","£13,200"`);
    expect((await download(page, "Excel", table)).toString("latin1")).toContain("xl/workbook.xml");
    const sources = page.locator(".report-table").last();
    expect(String(await download(page, "CSV", sources))).toContain("Title (Research Orchestrator)");
    expect((await stage.server.api("runs/fees/tables/2?format=xlsx")).status).toBe(404);
  });

  test("a run is compared with an earlier one of its question, and the comparison's quotes open", async () => {
    const [[before, after]] = await Promise.all([ferryRuns(), feesRun()]);
    const page = await open(`runs/${after}/compare`);
    await sees(page, ".comparison h2", "The answer has changed");
    expect(await page.getByLabel("Compare with").inputValue()).toBe(before);
    expect(await page.locator("optgroup").first().getAttribute("label")).toBe("The same question");
    const answers = await texts(page, ".side-by-side section");
    expect(answers).toEqual([expect.stringMatching(/^Before.*Yes\./s), expect.not.stringContaining("Yes.")]);
    await sees(page, ".changes section", /Sources added \(2\).*Council audit/s);
    await sees(page, ".changes section", /Sources gone.*Timings of March/s);
    await look(page, "run-compare", { dark: true });
    await expectAccessible(page);
    await page.locator(".changes li li", { hasText: "Gone" }).getByRole("button").first().click();
    await sees(page, "dialog mark", "Timings show");
    await closePanel(page);
    await page.locator(".side-by-side .cite").last().click();
    await sees(page, "dialog", "Quote 1 of 3");
    await button(page, "Next").click();
    await sees(page, "dialog", "Quote 2 of 3");
    await page.goto(`${stage.server.url}/#/runs/${before}/compare/${after}`);
    await expect.poll(() => texts(page, ".side-by-side section")).toEqual(answers);
  });

  test("markup in a report and its documents stays text, and a run of the first format opens", async () => {
    const runId = shelve((await markedUpRun()).folder, "marked-up");
    const page = await open(`runs/${runId}/report`, /status of 404/);
    await sees(page, "h1", "<img src=goal.png> [C77](#c77)");
    await button(page, MARKUP.title).click();
    await sees(page, "dialog .document", MARKUP.before);
    expect(await page.locator("main :is(img, script, style, i, a:not([href^=http], [href^='#/']))").count()).toBe(0);
    expect(await texts(page, ".cite")).not.toContain("C77");
    await closePanel(page);

    expect((await stage.server.api(`runs/${runId}/report`)).status).toBe(200);
    await page.goto(`${stage.server.url}/#/runs/${shelve(packagePath("tests/audit/format-1"), "first-format")}`);
    await sees(page, ".report h2", "Key findings");
    await button(page, "Quotes for C1").first().click();
    await sees(page, "dialog mark", "Tarn ferry");
    await page.goto(`${stage.server.url}/#/runs/no-such-run`);
    await sees(page, "[role=alert]", "no longer here");
  });
}
