import axe from "axe-core";
import { expect } from "vitest";

/** Fails on a fault that axe calls serious or critical, in the page as it stands. */
export async function expectAccessible(page) {
  // The page's policy allows no script tag, but does not bind the browser's own tools.
  if (await page.evaluate("!window.axe")) await page.evaluate(`${axe.source};0`);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ["violations"] })`);
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(faults).toEqual([]);
}
