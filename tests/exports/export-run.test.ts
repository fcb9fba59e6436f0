import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { exportCommand } from "../../cli/commands/export.js";
import { readRun } from "../../lib/results/audit/read-run.js";
import { claimsCsv } from "../../lib/results/exports/claims-csv.js";
import { exportRun, saveExport } from "../../lib/results/exports/export-run.js";
import { sourcesCsl } from "../../lib/results/exports/sources-csl.js";
import { scratch } from "../support/scratch.js";

const RUN = "tests/audit/format-1";
const textOf = async (format) => (await exportRun(RUN, format)).bytes.toString();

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

test("CSL-JSON has only the schema's types and variables, and no null", async () => {
  const { run } = await readRun(RUN);
  const [source] = run["sources.jsonl"];
  const bare = { ...source, url: null, title: null, publisher: null, published_at: null };
  const sources = [source, bare, { ...bare, doi: "10.5555/1" }];
  const accessed = { "date-parts": [source.retrieved_at.slice(0, 10).split("-").map(Number)] };
  const id = source.source_id;
  expect(JSON.parse(sourcesCsl({ ...run, "sources.jsonl": sources }))).toEqual([
    {
      id,
      type: "webpage",
      title: "Ferry timetable review (fictional)",
      publisher: "Norvik Transport Bureau",
      "container-title": "Norvik Transport Bureau",
      URL: "https://bureau.example/ferry-review",
      issued: { "date-parts": [[2025, 3, 1]] },
      accessed,
    },
    { id, type: "document", accessed },
    { id, type: "article", DOI: "10.5555/1", accessed },
  ]);
});

test("a damaged run and an unfinished one are refused", async () => {
  const folder = scratch();
  await cp(RUN, folder, { recursive: true });
  await writeFile(join(folder, "evidence.jsonl"), "{");
  await expect(exportRun(folder, "csv")).rejects.toMatchObject({
    code: "run-damaged",
    message: expect.stringContaining("evidence.jsonl:1: It is not JSON."),
  });
  await rm(join(folder, "audit_pack.json"));
  await expect(exportRun(folder, "csl")).rejects.toMatchObject({ code: "run-unfinished" });
});

test("--json prints one JSON value, whatever the format and wherever it goes", async () => {
  const printed = async (flags) => {
    const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    try {
      await exportCommand({ run: RUN, json: true, ...flags });
      return JSON.parse(write.mock.calls.map(([text]) => text).join(""));
    } finally {
      write.mockRestore();
    }
  };
  const [text, output] = [await textOf("csv"), join(scratch(), "claims.csv")];
  expect(await printed({ format: "csl" })).toEqual(JSON.parse(await textOf("csl")));
  expect(await printed({ format: "csv" })).toEqual({ format: "csv", text });
  expect(await printed({ format: "csv", output })).toEqual({ format: "csv", file: output });
  expect(await readFile(output, "utf8")).toBe(text);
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
