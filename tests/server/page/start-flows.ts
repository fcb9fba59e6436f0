import { expect, test } from "vitest";
import { look, profile } from "../../support/browser.js";
import { TOKEN } from "../../support/served.js";
import { expectAccessible } from "./accessible.js";
import { button, sees, stage } from "./stage.js";

export function startFlows() {
  test("the token leaves the address and serves a reload and a second tab, and a wrong one is refused", async () => {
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
    await page.getByLabel("Link or token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await page.locator("main .sheet h1").waitFor();
    await page.reload();
    await page.locator("main .sheet h1").waitFor();
    const second = await context.newPage();
    await second.goto(url);
    await button(second, "Sign out").click();
    await sees(page, "h1", "Sign in");
  });
}
