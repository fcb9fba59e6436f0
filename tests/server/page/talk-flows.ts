import { join } from "node:path";
import { expect, test } from "vitest";
import { drop, look, profile } from "../../support/browser.js";
import { scratch } from "../../support/scratch.js";
import { served, TOKEN } from "../../support/served.js";
import { pageModel, stalled } from "../page-model.js";
import { expectAccessible } from "./accessible.js";
import { amend, button, endedRun, follow, open, sees, stage } from "./stage.js";

const TAG = "<img src=x onerror=alert(1)>";
const files = scratch({
  "Harbour/2023/dues.md": "---\ndate: 2023-04-01\n---\n# Harbour dues\n\nThe Skerry ferry carries 40 cars [2].\n",
  "Harbour/2024/dues.md": "# Mooring\n\nA mooring at Skerry costs 12 crowns a night.\n",
  "Harbour/.hidden.md": "Nothing.",
  "Harbour/damaged.pdf": "%PDF-1.7\nnot a document",
  [`${TAG}.txt`]: `Birds 🐦🐦 ${TAG}\n\nThe gull nests on the east tower.\n`,
});

const box = (page) => page.getByLabel("Ask a follow-up question");
const inDialog = (page, name) => button(page.locator("dialog"), name);

async function askOn(page, question) {
  await box(page).fill(question);
  await box(page).press("Enter");
}

async function thread(body, server = stage.server) {
  for await (const { data } of server.events("ask", { body })) if (data.type === "done") return data.threadId;
  throw new Error("The question got no answer.");
}

async function rename(page, subject, name) {
  await button(page, `Rename ${subject}`).click();
  await page.locator("dialog input").fill(name);
  await page.keyboard.press("Enter");
}

export function talkFlows() {
  test("a thread leads with its answer, opens its quotes, goes on in another tab, and is renamed and deleted", async () => {
    const question = "How long is Tarn Bridge?";
    await thread({ question, sources: ["configured:1"] });
    const page = await open("history", /status of 404/);
    await sees(page, ".entries li", /How long is Tarn Bridge.*210 metres.*Answered/);
    await follow(page, question);
    await sees(page, ".lead", /^210 metres/);
    await page.locator(".lead .cite").first().click();
    await sees(page, "dialog", "railings need paint");
    expect(await page.locator("dialog mark").textContent()).toContain("210 metres");
    await page.keyboard.press("Escape");

    const long = "why ".repeat(600);
    await askOn(page, long);
    await sees(page, "[role=alert]", "Shorten it");
    expect(await box(page).inputValue()).toBe(long);
    await box(page).fill("When did it open?");
    await button(page, "Send").dblclick();
    await sees(page, ".lead", "1932");
    expect(await page.locator(".turn").count()).toBe(2);
    await look(page, "thread", { dark: true });
    await expectAccessible(page);
    expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toMatch(/1932|metres|Tarn/);

    const other = await open("history", /status of 404/);
    await rename(other, question, "Bridge facts");
    await sees(other, ".entries a", "Bridge facts");
    await look(other, "history", { dark: true });
    await expectAccessible(other);
    await follow(other, "Bridge facts");
    await sees(other, ".lead", "1932");
    await button(other, "Delete Bridge facts").dblclick();
    await inDialog(other, "Delete").click();
    await sees(other, "h1", "History");
    expect(JSON.stringify((await stage.server.api("threads")).body)).not.toContain("Bridge facts");
  });

  test("a library is made, filled from a folder, asked, renamed and deleted", async () => {
    const page = await open("documents", /status of 40[49]/);
    await button(page, "New library").click();
    await page.locator("dialog input").fill("港 papers");
    await page.keyboard.press("Enter");
    await sees(page, "h2", "港 papers");
    await drop(page, ".drop", [join(files, "Harbour")]);
    await page.getByLabel("Choose files").setInputFiles(join(files, `${TAG}.txt`));
    await sees(page, ".uploads", "3 of 4 files added");
    await sees(page, ".uploads li", /damaged.pdf.*Not added/);
    await sees(page, ".entries li", /2023 › dues.md.*Dated.*2023/);
    await sees(page, ".entries li", /onerror=alert.*Ready/);
    expect(await page.locator(".entries").textContent()).not.toMatch(/Version|hidden/);
    await look(page, "documents", { dark: true });
    await expectAccessible(page);

    const question = `How many cars does the Skerry ferry carry? What does a mooring at Skerry cost?`;
    const threadId = await thread({ question, sources: ["library:港 papers"] });
    await rename(page, "港 papers", "Skerry");
    await sees(page, "h2", "Skerry");
    await sees(page, ".entries li", "2024 › dues.md");

    const asking = await open(`threads/${threadId}`, /status of 404/);
    await sees(asking, ".reply", "40 cars [2]");
    await askOn(asking, `Where does the gull nest? ${TAG}`);
    await sees(asking, ".turn:not([aria-busy]) .reply", "east tower");
    await asking.locator(".cited button").last().click();
    await sees(asking, "dialog", "Birds 🐦🐦");
    expect(await asking.locator("img").count()).toBe(0);
    await asking.keyboard.press("Escape");

    await button(page, `Remove ${TAG}.txt`).dblclick();
    const onceBusy = (route) => sees(page, "dialog [aria-busy=true]", "Working").then(() => route.continue());
    await page.route(/documents\/doc-/, onceBusy, { times: 1 });
    await inDialog(page, "Remove").click();
    await sees(page, "[role=status]", "3 documents");
    await asking.locator(".cited button").last().click();
    await asking.locator("dialog .note").waitFor();
    expect(await asking.locator("dialog").textContent()).not.toMatch(/Birds|doc-/);

    await button(page, "Delete Skerry").click();
    await inDialog(page, "Delete").click();
    await page.getByRole("link", { name: "Skerry" }).waitFor({ state: "detached" });
    await asking.reload();
    await sees(asking, "summary", "Choose the sources");
  });

  test("questions under a report come back with it, and one is researched in full", async () => {
    const { runId } = await endedRun({ goal: "When did Tarn Bridge open?" });
    const page = await open(`runs/${runId}`);
    await askOn(page, "How long is the bridge?");
    await sees(page, ".follow-ups .lead", "210 metres");
    await page.reload();
    await page.locator(".follow-ups .lead .cite").first().click();
    await sees(page, "dialog", "railings need paint");
    await page.keyboard.press("Escape");
    await look(page, "follow-ups", { dark: true });

    const paying = await open();
    await amend(paying, "**/api/v1/info", { paidModels: true });
    await paying.goto(`${stage.server.url}/#/runs/${runId}`);
    await paying.reload();
    await button(paying, "Research this in full").click();
    await expect.poll(() => paying.getByLabel("Your question").inputValue()).toContain("How long");
    await paying.locator("form .primary").click();
    await sees(paying, "h2", "The plan");
    await paying.unrouteAll({ behavior: "ignoreErrors" });
    await paying.close();

    const posting = page.waitForResponse((reply) => reply.url().endsWith("/runs"));
    await button(page, "Research this in full").click();
    const posted = await posting;
    expect(posted.request().postDataJSON()).toMatchObject({ follow: runId, goal: expect.stringContaining("How long") });
    await sees(page, "h1", "How long");

    await follow(page, "History");
    for (const id of [(await posted.json()).runId, runId]) {
      const entry = page.locator(".entries li", { has: page.locator(`a[href$="${id}"]`) });
      await entry.getByRole("button", { name: /^Delete/ }).click();
      await inDialog(page, "Delete").click();
      await entry.waitFor({ state: "detached" });
    }
    expect((await stage.server.api(`threads?runId=${runId}`)).body.total).toBe(0);
  });

  test("a chat model gets the system prompt, stopping ends its work, and a failure can be retried", async () => {
    const model = await pageModel();
    const env = { ...model.env, RESEARCH_ENGINE: "openai", RESEARCH_MODEL: "some-model" };
    const cwd = scratch({ "research.config.yaml": `sources: [${JSON.stringify(join(stage.cwd, "notes"))}]\n` });
    const server = await served({ cwd, env });
    const threadId = await thread({ question: "What did Tarn Bridge cost?" }, server);
    const page = await (await profile(stage.browser, server.url)).newPage();
    await page.goto(`${server.url}/#token=${TOKEN}`);
    await follow(page, "History");
    await follow(page, "What did Tarn Bridge cost?");
    await page.getByText("Answer settings").click();
    await page.getByLabel("System prompt").fill("Answer like a surveyor.");
    await page.getByLabel("Temperature").fill("0.3");
    const text = 'The records say "opened in 1932" [P1].\nThey also';
    model.script.instead = (step) => (step === "answer" ? stalled(text) : undefined);
    await askOn(page, "When did Tarn Bridge open?");
    await sees(page, ".turn[aria-busy=true]", "opened in 1932");
    expect(JSON.stringify(model.requests.at(-1))).toContain("like a surveyor");
    expect(JSON.stringify(model.requests.at(-1))).toContain('"temperature":0.3');
    await look(page, "thread-busy");
    await button(page, "Stop").click();
    await sees(page, ".turn", /opened in 1932.*Stopped/s);
    await expect.poll(() => model.load.now, { timeout: 10_000 }).toBe(0);

    await page.reload();
    model.script.instead = () => ({ status: 401, message: "The key was revoked." });
    await button(page, "Ask again").click();
    await sees(page, ".turn [role=alert]", "refused the server's key");
    await look(page, "thread-failed");
    model.script.instead = () => undefined;
    await button(page, "Ask again").click();
    await sees(page, ".lead", "1932");
    expect((await server.api(`threads/${threadId}`)).body).toMatchObject({ status: "answered", openQuestion: null });
  });
}
