import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readRun } from "../../lib/audit/read-run.js";
import { claimsCsv } from "../../lib/exports/claims-csv.js";
import { exportRun, saveExport } from "../../lib/exports/export-run.js";

const RUN = "tests/audit/format-1";

test("a formula stays text in CSV, and a negative number stays a number", async () => {
  const read = await readRun(RUN);
  if (!("run" in read)) throw new Error("The fixture cannot be read.");
  const claims = read.run["verified_claims.jsonl"].map((claim) => ({
    ...claim,
    statement: " =1+1 <b>バス",
    confidence: -0.5,
  }));
  const csv = claimsCsv({ ...read.run, "verified_claims.jsonl": claims });
  expect(csv.startsWith("\uFEFF")).toBe(true);
  expect(csv).toContain(`,"' =1+1 <b>バス",`);
  expect(csv).toContain(",-0.5,");
});

test("CSL-JSON dates its sources", async () => {
  expect(JSON.parse(await exportRun(RUN, "csl"))[0].issued).toEqual({ "date-parts": [[2025, 3, 1]] });
});

test("an export neither enters the run's folder nor replaces a file", async () => {
  const folder = await mkdtemp(join(tmpdir(), "export-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, "claims.csv");
  await expect(saveExport("a", file, folder)).rejects.toThrow("inside the run's folder");
  await saveExport("a", file, RUN);
  await expect(saveExport("b", file, RUN)).rejects.toThrow("already exists");
  expect(await readFile(file, "utf8")).toBe("a");
});
