import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { clearServices } from "../../bench/service-variables.js";

// No test sees the machine's keys, settings or data folder, and none can reach a real service.
clearServices(process.env);
const home = mkdtempSync(join(tmpdir(), "research-home-"));
process.env.RESEARCH_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
