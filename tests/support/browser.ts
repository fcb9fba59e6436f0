import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";

export const chromiumPath = ["chromium", "chromium-browser"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((part) => `--disable-${part}`);
const WIDE = { width: 1360, height: 820 };
const NARROW = { width: 375, height: 760 };

export function launch() {
  if (!chromiumPath) throw new Error("Chromium is not installed.");
  return chromium.launch({ executablePath: chromiumPath, args: [...QUIET, "--no-first-run"] });
}

/** A fresh profile. The test fails on a request to another origin, a dialog, or a console line that is not `expected`. */
export async function profile(browser, origin, expected = /^$/) {
  const context = await browser.newContext({ viewport: WIDE, locale: "en-GB", reducedMotion: "reduce" });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  // Chromium logs each breach of a content security policy here.
  context.on("console", (message) => expected.test(message.text()) || faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context;
}

const OVERFLOWING = `[...document.querySelectorAll("html, dialog")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className || part.tagName)`;

/** Checks that nothing scrolls sideways on a phone. With SCREENSHOTS=DIR it also writes the pictures. */
export async function look(page, name, { dark = false } = {}) {
  const folder = process.env.SCREENSHOTS;
  for (const size of [NARROW, WIDE]) {
    await page.setViewportSize(size);
    expect(await page.evaluate(OVERFLOWING), `${name} at ${size.width} px`).toEqual([]);
    if (!folder) continue;
    for (const colorScheme of dark ? ["dark", "light"] : ["light"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${colorScheme}-${size.width}.png`) });
    }
  }
}

/** Drags files from the disk onto an element, through the browser's own input. */
export async function drop(page, selector, files) {
  const { x, y } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
}
