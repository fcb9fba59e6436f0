import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../lib/platform/package-files.js";
import { lines, pdfFile } from "../documents/pdf-files.js";
import { zip } from "../documents/zip-file.js";
import { chromiumPath, drop, launch, look, profile } from "../support/browser.js";
import { markedUpRun } from "../support/marked-up-run.js";
import { scratch } from "../support/scratch.js";
import { served, TOKEN } from "../support/served.js";
import { stepOf } from "../support/simulated-model.js";
import { promptOf } from "../support/stand-in.js";
import { pageModel, stalled } from "./page-model.js";

if (!chromiumPath) console.warn("Chromium is not installed, so the web page is not tested.");

const TAG = "<img src=x onerror=alert(1)>";
const GULL = `The gull 𓅓 nests ${TAG} [here](javascript:alert(2)) on the tower`;
const ROOF = packagePath("examples/roof-coating");
const WAIT = { timeout: 60_000 };
const PDF = pdfFile([
  lines(60, 80, "The Tarn valley had only a ferry for two centuries.", "Floods stopped it for weeks in most winters."),
  lines(
    60,
    80,
    "Work on the piers began after the flood of 1927.",
    "Tarn Bridge opened in 1932.",
    "The bridge cost 48,000 pounds.",
    "It was widened for lorries forty years later.",
  ),
]);

describe.skipIf(!chromiumPath && !process.env.CI)("in Chromium", () => {
  let [browser, model, server] = [];
  const stops = [];
  const cwd = scratch();
  const files = scratch({
    "tarn-bridge.pdf": PDF,
    "damaged.pdf": "%PDF-1.4\nnothing follows",
    "box.zip": zip({ "note.txt": "A note.", "cut.pdf": "%PDF-1.4" }),
    "folder/inside.txt": "Inside.",
    [`${TAG}.txt`]: `Birds 🐦🐦 of 𠮷田 are counted each May. ${GULL}. Terns come later.`,
  });
  const serve = (...args) =>
    served({
      args: ["--no-models", "--engine", "openai", "--model", "some-model", ...args],
      cwd,
      env: model.env,
      cleanUp: (stop) => stops.push(stop),
    });

  beforeAll(async () => {
    model = await pageModel();
    [browser, server] = await Promise.all([launch(), serve()]);
  });
  afterEach(() => {
    model.script.instead = () => undefined;
  });
  afterAll(() => Promise.all([browser?.close(), model?.close(), ...stops.map((stop) => stop())]));

  async function open(address, expected = undefined) {
    const page = await (await profile(browser, server.url, expected)).newPage();
    await page.goto(`${server.url}/#token=${TOKEN}`);
    await page.getByRole("heading", { name: "New run" }).waitFor();
    await page.goto(`${server.url}/#/${address}`);
    return page;
  }
  const button = (page, name) => page.getByRole("button", { name, exact: true });
  const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
  const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  async function ask(page, question) {
    await page.getByLabel("Question").fill(question);
    await page.keyboard.press("Enter");
  }

  test("the token leaves the address and serves a reload and a second tab, and a wrong one is refused", async () => {
    const context = await profile(browser, server.url, /status of 401/);
    const page = await context.newPage();
    const policy = (await page.goto(server.url)).headers()["content-security-policy"];
    expect(policy).toMatch(/default-src 'none'.*script-src 'self';/);
    await look(page, "signin-empty");
    await page.goto(`${server.url}/#token=wrong`);
    await sees(page, "[role=alert]", "did not accept");
    expect(page.url()).not.toContain("token");
    await look(page, "signin-failed");
    await page.getByLabel("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await sees(page, "nav", "No runs yet");
    await look(page, "runs-empty");
    await page.reload();
    await sees(page, "nav", "No runs yet");
    const second = await context.newPage();
    await second.goto(server.url);
    await sees(second, "nav", "No runs yet");
    await button(second, "Sign out").click();
    await sees(page, "h1", "Sign in");
  });

  test("a dropped PDF answers a question and a follow-up, with citations, in this tab's own thread", async () => {
    const page = await open("ask", /status of 404/);
    await sees(page, "[role=status]", "No documents yet");
    await look(page, "ask-empty");
    await drop(
      page,
      ".drop",
      ["tarn-bridge.pdf", "damaged.pdf", "box.zip", "folder"].map((name) => join(files, name)),
    );
    await sees(page, ".documents li", "tarn-bridge.pdf");
    await look(page, "ask-uploading");
    await sees(page, ".documents li", /tarn-bridge.pdf.*Ready.*2 pages/);
    await sees(page, ".documents li", /damaged.pdf.*Failed/);
    await sees(page, ".documents li", /box.zip.*Read in part.*cut.pdf: not read/);
    await button(page, "Remove box.zip").click();
    await button(page, "Really remove box.zip").click();
    await sees(page, ".documents li", /folder.*Not added/);
    let letThrough = () => {};
    const gate = new Promise<void>((resolve) => {
      letThrough = resolve;
    });
    await page.route("**/documents/upload", (route) => gate.then(() => route.continue()), { times: 1 });
    await drop(page, ".drop", [join(files, "tarn-bridge.pdf")]);

    await page.getByLabel("System prompt").fill("Be brief.");
    await page.getByLabel("Temperature").fill("0.3");
    await page.getByLabel("Question").fill("When did");
    await page.getByLabel("Question").dispatchEvent("keydown", { key: "Enter", isComposing: true });
    expect(await page.locator(".turn").count()).toBe(0);
    await ask(page, "When did Tarn Bridge open?");
    await sees(page, ".notice", "Waiting for tarn-bridge.pdf to be uploaded.");
    letThrough();
    await sees(page, ".documents li", /Not added.*exact copy of tarn-bridge.pdf/);
    await sees(page, ".turn[aria-busy=false]", "opened in 1932");
    expect(promptOf(model.requests.at(-1))).toContain("Be brief.");
    expect(model.requests.at(-1).body.temperature).toBe(0.3);
    expect(await page.locator(".timeline b").allTextContents()).toEqual([
      "Plan",
      "Search",
      "Summarise",
      "Judge",
      "Answer",
    ]);
    await look(page, "ask-failed-upload");

    await page.reload();
    const before = model.requests.length;
    await ask(page, "What did it cost?");
    await sees(page, ".turn[aria-busy=false]", "48,000 pounds");
    expect(promptOf(model.requests[before])).toContain("When did Tarn Bridge open?");
    expect(await page.locator(".turn").count()).toBe(2);
    await look(page, "ask-answered", { dark: true });

    await page.locator(".answer .cite").last().press("Enter");
    await sees(page, "dialog blockquote", "widened for lorries");
    expect(await page.locator("dialog mark").textContent()).toContain("cost 48,000 pounds");
    expect(await page.locator("dialog").textContent()).toContain("Page 2");
    await look(page, "ask-citation");
    await page.keyboard.press("Escape");
    await page.locator(".answer .cite:focus").waitFor();

    // Like a duplicated tab, a window that a page opens starts with a copy of its sessionStorage.
    const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate("void open(location.href)")]);
    await sees(copy, ".empty", "Add documents");
    expect(await copy.getByLabel("System prompt").inputValue()).toBe("Be brief.");
    await copy.close();

    await button(page, "Remove damaged.pdf").click();
    await button(page, "Really remove damaged.pdf").click();
    await sees(page, "[role=status]", /^1 document$/);
    await button(page, "Clear thread").click();
    const cleared = model.requests.length;
    await ask(page, "Who painted the railings?");
    await sees(page, ".turn", "Not in the documents");
    expect(promptOf(model.requests[cleared])).not.toContain("When did Tarn Bridge open?");
  });

  test("stopping an answer midway keeps its start and ends the model's work, and a failure can be retried", async () => {
    const page = await open("ask");
    const text = 'The records say "Tarn Bridge opened in 1932" [P1].\nThey also';
    model.script.instead = (step) => (step === "answer" ? stalled(text) : undefined);
    await ask(page, "When did Tarn Bridge open?");
    await sees(page, ".turn[aria-busy=true]", "opened in 1932");
    await look(page, "ask-busy");
    expect(model.load.now).toBe(1);
    const asked = model.requests.length;
    await button(page, "Stop").click();
    await sees(page, ".turn", /opened in 1932.*Stopped/s);
    await expect.poll(() => model.load.now, WAIT).toBe(0);
    expect(model.requests.length).toBe(asked);

    model.script.instead = () => ({ status: 401, message: "The key was revoked." });
    await button(page, "Ask again").click();
    await page.locator(".turn [role=alert]").waitFor();
    await look(page, "ask-failed");
    model.script.instead = () => undefined;
    await button(page, "Ask again").click();
    await sees(page, ".turn", "Conclusion");
  });

  test("markup in a file's name, its text, a question and an answer stays text", async () => {
    const page = await open("ask", /status of 404/);
    await button(page, "New library").press("Enter");
    await page.getByLabel("Name").fill("野鳥 notes");
    await page.keyboard.press("Enter");
    await sees(page, "[role=status]", "No documents yet");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByLabel("Drop files").press("Space"),
    ]);
    await chooser.setFiles(join(files, `${TAG}.txt`));
    await sees(page, ".documents li", /onerror=alert.*Ready/);
    await ask(page, `Where does the gull nest? ${TAG}`);
    await sees(page, ".turn[aria-busy=false] .answer", "gull 𓅓 nests");
    await page.locator(".cited button").first().click();
    await sees(page, "dialog blockquote", "Birds 🐦🐦");
    expect(await page.locator("dialog mark").textContent()).toContain(GULL);
    expect(await page.locator("main :is(img, a)").count()).toBe(0);
  });

  test("a run is started, cancelled, resumed, followed through a restart, read and compared", async () => {
    for (const names of [readdirSync(ROOF).slice(0, 8), readdirSync(ROOF).slice(8)]) {
      const body = new FormData();
      body.append("agentId", "roofs");
      for (const name of names) body.append("files", new File([readFileSync(join(ROOF, name))], name));
      await server.api("documents/upload", { body });
    }
    const ready = async () => (await server.api("documents?agentId=roofs&status=completed")).body.total;
    await expect.poll(ready, WAIT).toBe(readdirSync(ROOF).length);

    const page = await open("new", /net::ERR_/);
    await page.getByLabel("Goal").fill("Solvane roof coating");
    await page.getByLabel("Focus").fill("Does it lower indoor temperatures?");
    await button(page, "Start run").click();
    await sees(page, "[role=alert]", "no source");
    await look(page, "new-failed");
    await page.getByLabel("roofs").check();
    await page.getByLabel("Quick").check();
    await look(page, "new-filled");
    model.script.instead = (_, request) => (stepOf(request) === "counterQueries" ? { fault: "hang" } : undefined);
    await button(page, "Start run").click();
    await sees(page, "[data-state=running]", /counter-evidence/i);
    await sees(page, "[data-state=done]", "Wide search");
    await look(page, "run-busy");
    await button(page, "Cancel run").click();
    await sees(page, ".run-header", "Cancelled");
    await look(page, "run-cancelled");
    await button(page, "Resume").click();
    await sees(page, "[data-state=running]", /counter-evidence/i);
    // That may be left from before the cancel. After a reload, it can only come from the stream that is to break.
    await page.reload();
    await sees(page, "[data-state=running]", /counter-evidence/i);

    const rejoined = page.waitForRequest((request) => request.headers()["last-event-id"]);
    await server.stop("SIGKILL");
    await sees(page, ".lost", "cannot be reached");
    await look(page, "run-lost");
    model.script.instead = () => undefined;
    server = await serve("--port", new URL(server.url).port);
    await rejoined;
    await sees(page, ".run-header", "Finished");
    await sees(page, "[data-state=done]", "Synthesis");
    expect(await page.locator(".lost").count()).toBe(0);
    const [run] = (await server.api("runs")).body.runs;
    await sees(page, ".counts div", `Verified${run.counts.VERIFIED}`);
    await look(page, "run-finished", { dark: true });

    await follow(page, "Read the report");
    await page.reload();
    const report = page.frameLocator("iframe");
    await sees(report, "h1", "Solvane roof coating");
    await look(page, "report-html", { dark: true });
    await report.locator("a[data-cite]").first().click();
    await report.locator("dialog mark").first().waitFor();
    await look(page, "report-citation");
    await page.keyboard.press("Escape");
    await expect(page.frames()[1].evaluate("localStorage.length")).rejects.toThrow(/sandboxed/);
    await report.locator("a[href^='sources/']:visible").first().click();
    await sees(page, "dialog blockquote", "Solvane");
    await page.keyboard.press("Escape");
    await page.goBack();
    await sees(page, "h2", "Phases");

    await follow(page, "Files");
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download final_report.md").click(),
    ]);
    expect(readFileSync(await saved.path(), "utf8")).toMatch(/^# Solvane roof coating/);
    const [word] = await Promise.all([page.waitForEvent("download"), button(page, "Word").click()]);
    expect([word.suggestedFilename().slice(-5), readFileSync(await word.path(), "latin1").slice(0, 2)]).toEqual([
      ".docx",
      "PK",
    ]);
    await look(page, "files-finished");
    await follow(page, "Compare");
    await sees(page, ".note", "two finished runs");
    await look(page, "compare-empty");

    await follow(page, "New run");
    await page.getByLabel("Verify claims").check();
    await page
      .getByLabel("Claims", { exact: true })
      .fill("Solvane lowers indoor temperatures.\n\nSolvane lasts for thirty years.");
    await page.getByLabel("roofs").check();
    await look(page, "new-verify");
    await button(page, "Start run").click();
    await sees(page, "h2", "2 claims");
    await follow(page, "Compare");
    await page.getByLabel("Earlier run").selectOption(run.runId);
    await sees(page, ".prose", "thirty years");
    await look(page, "compare-finished");
  });

  test("a run that fails says why, and stored reports with markup do no harm, as HTML or as Markdown", async () => {
    const { folder, pack } = await markedUpRun();
    const stored = join(cwd, "_outputs/research", pack.task_id);
    cpSync(folder, stored, { recursive: true });
    const page = await open(`runs/${pack.task_id}/report`, /status of 404/);
    await sees(page.frameLocator("iframe"), "h1", "<img src=goal.png>");
    await sees(page, "h1", "<img src=goal.png>");
    rmSync(join(stored, "final_report.html"));
    await page.reload();
    await sees(page, ".prose", "<img src=goal.png>");
    expect(await page.locator("#app :is(img, script, .prose a:not([href^=http]))").count()).toBe(0);
    await look(page, "report-markdown");
    await page.locator(".prose .cite").first().click();
    await sees(page, "h4:focus", "C1");

    model.script.instead = () => ({ status: 401, message: "The key was revoked." });
    const { body } = await server.api("runs", { body: { goal: "Tarn Bridge repairs", sources: ["library:default"] } });
    await page.goto(`${server.url}/#/runs/${body.runId}`);
    await sees(page, ".overview [role=alert]", "credit, then resume the run.");
    await look(page, "run-failed");
    await follow(page, "Runs");
    await look(page, "runs-list");
    await page.goto(`${server.url}/#/runs/no-such-run`);
    await page.locator("main > .sheet > [role=alert]").waitFor();
    await look(page, "run-missing");
  });
});
