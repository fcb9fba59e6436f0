import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { netIn } from "./command.js";
import { faultsOf, KINDS, picker, withFaults } from "./faults.js";
import { labUp } from "./lab.js";
import { TOPOLOGIES } from "./topologies.js";

const cwd = mkdtempSync(join(tmpdir(), "research-diagnose-"));
let lab = null;
let faults = [];
beforeAll(async () => {
  lab = await labUp(`rules-${process.pid}`, TOPOLOGIES.wan);
  faults = faultsOf(lab, picker(1));
});
afterAll(async () => {
  await lab?.down();
  rmSync(cwd, { recursive: true, force: true });
});

const diagnose = async (symptom) => (await netIn(lab, ["diagnose", symptom, "--no-memory", "--json"], { cwd })).json;
const find = (kind, device) => faults.find((fault) => fault.kind === kind && (device ?? fault.device) === fault.device);

test("a healthy network has no cause", async () => {
  expect((await diagnose("cust-a cannot reach 10.200.5.10")).root_cause).toBeNull();
});

test.each(KINDS)("%s is found, and its evidence is in the journal", async (kind) => {
  const { device, symptom } = find(kind);
  const found = await withFaults(lab, [find(kind)], () => diagnose(symptom));
  expect(found.root_cause).toMatchObject({ device, kind });
  const bodies = readdirSync(join(found.folder, "journal")).map((name) => join("journal", name));
  const journal = ["journal.jsonl", ...bodies].map((name) => readFileSync(join(found.folder, name), "utf8")).join("\n");
  expect(found.evidence.length).toBeGreaterThan(0);
  for (const { output } of found.evidence) expect(journal.replaceAll('\\"', '"')).toContain(output);
});

test("a fault off the path is not blamed, alone or beside the cause", async () => {
  const symptom = "cust-a cannot reach 10.200.5.10";
  await withFaults(lab, [find("interface_down", "branch")], async () => {
    expect((await diagnose(symptom)).root_cause).toBeNull();
    await lab.configure("core", "ip route 10.200.5.0/25 Null0");
    const { root_cause } = await diagnose(symptom);
    await lab.configure("core", "no ip route 10.200.5.0/25 Null0");
    expect(root_cause).toMatchObject({ device: "core", kind: "blackhole" });
  });
});
