import { chromiumPath, launch, profile } from "../../support/browser.js";
import { scratch } from "../../support/scratch.js";
import { served, TOKEN } from "../../support/served.js";

/** The folder that the server's settings name as their source. */
const NOTES = {
  "bridge-history.md":
    "# Tarn Bridge\n\nThe Tarn valley had only a ferry for two centuries. Tarn Bridge opened in 1932. The bridge cost 48,000 pounds. It was widened for lorries in 1972.\n",
  "bridge-survey.md":
    "# Survey of Tarn Bridge\n\nTarn Bridge opened in 1932, after three years of work. The bridge is 210 metres long. Its piers are sound, but the railings need paint.\n",
};

const cwd = scratch({
  "research.config.yaml": "sources: [notes]\noffline: true\ndepth: quick\n",
  ...Object.fromEntries(Object.entries(NOTES).map(([name, text]) => [`notes/${name}`, text])),
});
const stops = [];
const serve = (...args) => served({ args, cwd, cleanUp: (stop) => stops.push(stop) });

/** The one browser, and the one server: offline, with an empty home and the local models. */
export const stage = { browser: undefined, server: undefined, cwd };
export const canRun = !!chromiumPath || !!process.env.CI;

export async function raise() {
  [stage.browser, stage.server] = await Promise.all([launch(), serve()]);
}

export const strike = () => Promise.all([stage.browser?.close(), ...stops.map((stop) => stop())]);

/** Kills the server, does `meanwhile`, and starts it again on the same port and data. */
export async function restart(meanwhile = async () => {}) {
  await stage.server.stop("SIGKILL");
  try {
    await meanwhile();
  } finally {
    stage.server = await serve("--port", new URL(stage.server.url).port);
  }
}

/** A signed-in page of a fresh profile, at `#/ADDRESS`. `expected` matches the console lines that are no fault. */
export async function open(address = "", expected = undefined) {
  const { url } = stage.server;
  const page = await (await profile(stage.browser, url, expected)).newPage();
  await page.goto(`${url}/#token=${TOKEN}`);
  await page.locator("main h1").waitFor();
  if (address) await page.goto(`${url}/#/${address}`);
  return page;
}

/** Makes a fixture when a test first asks for it. */
export function lazy(make) {
  const made = [];
  return () => {
    made[0] ??= make();
    return made[0];
  };
}

/** Starts a run through the API, and gives it when it has ended. */
export async function endedRun(body) {
  const { runId } = (await stage.server.api("runs", { body })).body;
  for await (const { data } of stage.server.events(`runs/${runId}/events`)) if (data.type === "ended") return data.run;
  throw new Error(`The run ${runId} did not end.`);
}

/** The page gets the server's reply with these fields changed. */
export const amend = (page, address, fields) =>
  page.route(address, async (route) => {
    const json = { ...(await (await route.fetch()).json()), ...fields };
    await route.fulfill({ json });
  });

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
