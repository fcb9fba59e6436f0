import { join } from "node:path";
import { expect, test } from "vitest";
import { lines, pdfFile } from "../../documents/pdf-files.js";
import { readFile } from "../../documents/read-file.js";
import { drop, look } from "../../support/browser.js";
import { scratch } from "../../support/scratch.js";
import { expectAccessible } from "./accessible.js";
import { amend, button, follow, open, sees, stage } from "./stage.js";

const files = scratch({
  "leaflet.pdf": pdfFile([lines(60, 80, "Tarn Bridge opened in 1932.", "Tarn Bridge is 500 metres long.")]),
  "damaged.pdf": "%PDF-1.4\nnothing follows",
  "mill.txt": "Orrin Mill was built in 1874. It ground oats until the war.",
});

const choose = (page, task) => page.getByRole("radio", { name: task }).check();
const api = async (path, options = {}) => (await stage.server.api(path, options)).body;

async function startedRun(page) {
  await page.waitForURL(/#\/runs\/./);
  return decodeURIComponent(page.url().split("/").at(-1));
}

export function startFlows() {
  test("research starts on the server's sources with an edited plan, and only once after a lost reply", async () => {
    const page = await open("", /net::ERR_/);
    expect(await page.locator(".chip:has(:checked)").allTextContents()).toEqual(["notesfolder"]);
    expect(await page.getByText(/web pages|Wikipedia/).count()).toBe(0);
    await look(page, "start-empty", { dark: true });
    await choose(page, /^Full research/);
    const question = page.getByLabel("Your question");
    await question.fill("x".repeat(1001));
    await button(page, "Start the research").click();
    await sees(page, "textarea:focus + [role=alert]", "1,001 characters");
    expect(await question.inputValue()).toHaveLength(1001);

    await page.getByText("More options").click();
    expect(await page.getByLabel("Brief").isChecked()).toBe(true);
    const goal = "In which year did Tarn Bridge open?";
    await question.fill(goal);
    await button(page, "See the plan first").click();
    await button(page, "Add a question").click();
    await page
      .getByLabel(/^Question \d/)
      .last()
      .fill("How long is Tarn Bridge?");
    await page.reload();
    await sees(page, "h2", "The plan");
    await look(page, "start-plan", { dark: true });
    await expectAccessible(page);

    let isDown = false;
    await page.route("**/api/v1/**", async (route) => {
      if (!isDown && route.request().method() !== "POST") return route.continue();
      if (!isDown) await route.fetch();
      isDown = true;
      await route.abort();
    });
    await button(page, "Start the research").click();
    await sees(page, ".problem", "could not be reached");
    await look(page, "start-lost");
    await page.unrouteAll();
    await page.locator(".problem, .lost").first().waitFor({ state: "detached" });
    await page.reload();
    await button(page, "Start the research").click();
    const runId = await startedRun(page);
    expect((await api("runs")).runs.filter((run) => run.goal === goal)).toMatchObject([{ runId }]);
    const { plan, sources } = await api(`runs/${runId}/request`);
    expect([plan.sub_questions.at(-1).question, sources]).toEqual(["How long is Tarn Bridge?", ["configured:1"]]);
    await sees(page, ".report section", "210 metres");
    const { documents } = await readFile("page.pdf", await page.pdf({ format: "A4" }));
    expect(documents[0].text).toMatch(/1932.*210 metres.*Each claim and its quotes/s);

    await page.goBack();
    expect(await question.inputValue()).toBe(goal);
    await follow(page, "New question");
    await expect.poll(() => question.inputValue()).toBe("");
  });

  test("a dropped file is checked, a bad one is refused at once, and a quote's panel keeps the keys", async () => {
    const page = await open("", /status of 400/);
    await choose(page, /^Check a document/);
    await page.getByLabel("Text to check").fill("Is the bridge safe?");
    await button(page, "Check it").click();
    await sees(page, ".problem", "nothing that can be checked");
    await drop(page, ".to-check", [join(files, "damaged.pdf")]);
    await sees(page, ".to-check .problem", "could not be read");
    expect(await page.locator(".to-check .problem").textContent()).not.toContain("research-text-");
    await look(page, "start-check-refused");
    await drop(page, ".to-check", [join(files, "leaflet.pdf")]);
    await sees(page, ".read-file", "500 metres");
    await expect.poll(() => page.locator(".problem").count()).toBe(0);
    await look(page, "start-check", { dark: true });
    await expectAccessible(page);
    await button(page, "Check it").click();
    const runId = await startedRun(page);
    await expect
      .poll(async () => (await api(`runs/${runId}`)).claims?.map(({ result }) => result))
      .toEqual(["correct", "wrong"]);

    await page.setViewportSize({ width: 375, height: 300 });
    await page.locator(".cite:visible").first().click();
    await page.locator("dialog mark").first().waitFor();
    const behind = await page.evaluate("scrollY");
    await page.keyboard.press("End");
    await page.keyboard.press("PageDown", { delay: 300 });
    await page.keyboard.press("Escape");
    await page.locator(".cite:focus").waitFor();
    expect(await page.evaluate("scrollY")).toBe(behind);
  });

  test("nothing that costs money starts unseen, and a cancelled table is edited and made", async () => {
    const page = await open();
    await amend(page, "**/api/v1/info", { paidModels: true });
    await amend(page, "**/api/v1/plans", { estimate: { total: { low: 0.304, high: 1.2 } } });
    await page.reload();
    const before = (await api("runs")).total;
    await choose(page, /^Full research/);
    await page.getByLabel("Your question").fill("What did Tarn Bridge cost?");
    await page.keyboard.press("Enter");
    await sees(page, ".note", /\$0\.31 to .*\$1\.20/);
    await page.getByLabel("Question 1", { exact: true }).fill("What did the widening cost?");
    await button(page, "Update the cost").waitFor();

    await choose(page, /^Table/);
    await choose(page, "Each subject I name");
    await page.getByLabel("Questions, one a line").fill("When did {} open?\nHow long is {}?");
    await button(page, "Make the table").click();
    await sees(page, "[role=alert]", "at least one subject");
    await page.getByLabel("Subjects, one a line").fill("Tarn Bridge");
    await button(page, "Make the table").dblclick();
    await sees(page, ".note", "may charge");
    await look(page, "start-table", { dark: true });
    await expectAccessible(page);
    expect((await api("runs")).total).toBe(before);
    await button(page, "Accept the cost and start").click();
    const runId = await startedRun(page);
    await api(`runs/${runId}/cancel`, { method: "post" });
    await page.unrouteAll({ behavior: "ignoreErrors" });

    const other = await open(`runs/${runId}`);
    await other.getByRole("button", { name: /^Edit/ }).click();
    expect(await other.getByLabel("Questions, one a line").inputValue()).toBe("When did {} open?\nHow long is {}?");
    expect(await other.getByLabel("Subjects, one a line").inputValue()).toBe("Tarn Bridge");
    expect(await other.locator(".chip:has(:checked)").allTextContents()).toEqual(["notesfolder"]);
    await button(other, "Make the table").click();
    await sees(other, ".report tr", /Tarn Bridge.*1932.*210 metres/s);
  });

  test("a file dropped on the first screen is chosen, and answers the question", async () => {
    const page = await open();
    await amend(page, "**/api/v1/info", { defaultAgentId: "mills" });
    await page.reload();
    await page.getByLabel(/^notes/).uncheck();
    await page.getByLabel("Your question").fill("When was Orrin Mill built?");
    await page.keyboard.press("Enter");
    await sees(page, ".problem", "nowhere to look");
    await drop(page, ".sources .drop", [join(files, "mill.txt")]);
    await sees(page, ".chip:has(:checked)", "mills");
    await look(page, "start-dropped");
    await button(page, "Get the answer").click();
    await page.waitForURL(/#\/threads\/./);
    await sees(page, "main", "1874");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });
}
