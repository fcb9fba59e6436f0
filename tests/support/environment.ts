import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// No test sees the machine's keys, settings or data folder, and none can reach a real service.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|CLAUDE|OPENAI|TAVILY|OPENALEX|LANGSMITH|LANGCHAIN|NETBOX|SUZIEQ|RESEARCH)_/.test(name))
    delete process.env[name];
}
process.env.ANTHROPIC_BASE_URL = process.env.OPENAI_BASE_URL = "http://127.0.0.1:9";
for (const service of ["TAVILY", "SEARXNG", "WIKIPEDIA", "OPENALEX", "ARXIV"])
  process.env[`RESEARCH_${service}_URL`] = "http://127.0.0.1:9";
const home = mkdtempSync(join(tmpdir(), "research-home-"));
process.env.RESEARCH_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
