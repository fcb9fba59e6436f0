import { afterAll, beforeAll, describe } from "vitest";
import { resultFlows } from "./page/result-flows.js";
import { shellFlows } from "./page/shell-flows.js";
import { canRun, raise, strike } from "./page/stage.js";
import { startFlows } from "./page/start-flows.js";
import { talkFlows } from "./page/talk-flows.js";

if (!canRun) console.warn("Chromium is not installed, so the web page is not tested.");

describe.skipIf(!canRun)("in Chromium", () => {
  beforeAll(raise);
  afterAll(strike);

  describe("the shell", shellFlows);
  describe("the first screen", startFlows);
  describe("threads, the history and documents", talkFlows);
  describe("a run", resultFlows);
});
