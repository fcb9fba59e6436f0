import { generateKeyPairSync } from "node:crypto";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { audit } from "../../cli/commands/audit.js";
import { exportCommand } from "../../cli/commands/export.js";
import { auditRun, exportRun } from "../../index.js";
import { listFiles } from "../../lib/platform/files/files.js";
import { packagePath } from "../../lib/platform/package-files.js";
import { readPackBytes, signPack } from "../../lib/results/audit/signature.js";
import { scratch } from "../support/scratch.js";

function storedRun() {
  const folder = scratch();
  cpSync(packagePath("tests/audit/format-1"), folder, { recursive: true });
  return folder;
}

function quiet() {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => JSON.parse(write.mock.lastCall[0]);
}

const asZip = (files) => join(scratch({ "run.zip": zipSync(files) }), "run.zip");

test("a zip holds the whole folder, which passes its audit and keeps its signature, unpacked or not", async () => {
  const [folder, printed] = [storedRun(), quiet()];
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  await signPack(folder, await readPackBytes(folder), privateKey);
  const key = join(scratch({ "key.pem": publicKey.export({ type: "spki", format: "pem" }) }), "key.pem");
  const output = join(scratch(), "run.zip");
  await exportCommand({ run: folder, format: "zip", output, json: true });
  expect(printed()).toEqual({ format: "zip", file: output });

  const files = unzipSync(readFileSync(output));
  const [top] = Object.keys(files)[0].split("/");
  const unpacked = join(scratch(files), top);
  expect(await listFiles(unpacked)).toEqual(await listFiles(folder));
  expect(await auditRun(unpacked, { key })).toEqual({ ok: true, problems: [], signature: "valid" });
  expect([await audit({ run: output, key, json: true }), printed().signature]).toEqual([0, "valid"]);

  expect(await audit({ run: asZip({ ...files, [`${top}/final_report.md`]: Buffer.from("No.") }), json: true })).toBe(3);

  await expect(audit({ run: asZip({ ...files, "report.txt": Buffer.from("No.") }) })).rejects.toMatchObject({
    code: "run-damaged",
    message: expect.stringContaining("lies outside the run's folder"),
  });
});

test("a run that fails its audit is not made fit to send, and an unknown format is refused", async () => {
  const folder = storedRun();
  appendFileSync(join(folder, "final_report.md"), "The ferry is free.\n");
  for (const format of ["zip", "docx", "pdf"])
    await expect(exportRun(folder, format)).rejects.toMatchObject({ code: "run-damaged" });
  await expect(exportRun(folder, "odt")).rejects.toMatchObject({ code: "usage" });
});
