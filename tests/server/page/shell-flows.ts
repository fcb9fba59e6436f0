import { expect, test } from "vitest";
import { look, profile } from "../../support/browser.js";
import { TOKEN } from "../../support/served.js";
import { expectAccessible } from "./accessible.js";
import { button, follow, open, restart, sees, stage } from "./stage.js";

export function shellFlows() {
  test("the token leaves the address and serves a second tab, and signing out leaves no text in either", async () => {
    const { url } = stage.server;
    const context = await profile(stage.browser, url, /status of 401/);
    const page = await context.newPage();
    const policy = (await page.goto(url)).headers()["content-security-policy"];
    expect(policy).toMatch(/default-src 'none'.*script-src 'self';/);
    await page.goto(`${url}/#token=wrong`);
    await sees(page, "[role=alert]", "did not accept");
    expect(page.url()).not.toContain("token");
    await look(page, "signin-failed", { dark: true });
    await expectAccessible(page);
    const signIn = async () => {
      await page.getByLabel("Link or token").fill(`${url}/#token=${TOKEN}`);
      await page.keyboard.press("Enter");
    };
    await signIn();
    const question = page.getByLabel("Your question");
    await question.fill("A private matter");

    await follow(page, "History");
    await page.goBack();
    await page.reload();
    await question.waitFor();
    await page.goto(`${url}/#token=stale`);
    await signIn();
    expect(await question.inputValue()).toBe("A private matter");

    const second = await context.newPage();
    await second.goto(url);
    await button(second, "Sign out").click();
    await sees(page, "h1", "Sign in");
    expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).toBe("[{},{}]");
    await signIn();
    expect(await question.inputValue()).toBe("");
  });

  test("a phone has a low header in each language, and a view is found where it was left", async () => {
    const page = await open();
    await page.setViewportSize({ width: 375, height: 400 });
    for (const [code, heading] of Object.entries({ ja: "何を知りたい", zh: "您想了解", en: "What would you" })) {
      await page.locator("header select").selectOption(code);
      await sees(page, `html[lang=${code}] h1`, heading);
      expect((await page.locator("header.top").boundingBox()).height).toBeLessThan(110);
    }
    await page.evaluate("scrollTo(0, 150); location.hash = '#/documents'");
    await sees(page, "[aria-current=page]", "Documents");
    expect(await page.evaluate("scrollY")).toBe(0);
    await follow(page, "New question");
    await expect.poll(() => page.evaluate("scrollY")).toBe(150);
    await page.reload();
    await expect.poll(() => page.evaluate("scrollY")).toBe(150);
  });

  test("a restart is said while it lasts, and leaves the form as it was", async () => {
    const page = await open("", /net::ERR_/);
    await page.getByLabel("Your question").fill("When did Tarn Bridge open?");
    await restart(async () => {
      await button(page, "Get the answer").click();
      await sees(page, ".lost", "cannot be reached");
      await sees(page, ".problem", "could not be reached");
    });
    await page.locator(".problem, .lost").first().waitFor({ state: "detached" });
    expect(await page.getByLabel("Your question").inputValue()).toBe("When did Tarn Bridge open?");
  });
}
