import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snapshotConfidence } from "../../../lib/network/diagnosis/quick/confidence.js";
import { runDiagnoseGraph } from "../../../workflows/network/diagnose-graph.js";
import { scratch } from "../../support/scratch.js";
import { investigate, runtimeWith } from "./setting.js";

const ASN = { hub: 65000, a1: 65001, a2: 65002, b1: 65003 };

/** a1, a2 and b1 each have a LAN, and a link to hub with BGP and OSPF. A change is [table, host, port, fields]. */
function star(changes = [], namespace = "lab") {
  const tables = { interfaces: [], lldp: [], bgp: [], ospfIf: [], routes: [] };
  const add = (table, hostname, row) => tables[table].push({ namespace, hostname, timestamp: Date.now(), ...row });
  const up = { state: "up", adminState: "up", mtu: 1500 };
  for (const [n, leaf] of ["a1", "a2", "b1"].entries()) {
    add("interfaces", leaf, { ...up, ifname: "lan0", ipAddressList: [`10.8.${n}.1/24`] });
    add("interfaces", leaf, { ...up, ifname: "eth9", state: "down", ipAddressList: [] });
    for (const [host, ifname, side, far, peerIfname] of [
      [leaf, "eth0", 1, "hub", `eth${n}`],
      ["hub", `eth${n}`, 2, leaf, "eth0"],
    ]) {
      add("interfaces", host, { ...up, ifname, ipAddressList: [`10.0.${n}.${side}/30`] });
      add("lldp", host, { ifname, peerHostname: far, peerIfname });
      add("bgp", host, {
        ifname,
        peer: `10.0.${n}.${3 - side}`,
        state: "Established",
        asn: ASN[host],
        peerAsn: ASN[far],
      });
      add("ospfIf", host, { ifname, area: "0.0.0.0", helloTime: 10, deadTime: 40 });
    }
  }
  for (const [table, host, port, fields] of changes)
    if (port)
      Object.assign(
        tables[table].find((row) => row.hostname === host && row.ifname === port),
        fields,
      );
    else add(table, host, fields);
  return tables;
}

const over = (text, spaces, options = {}) =>
  investigate(
    text,
    { tools: { suzieq_query: async ({ table }) => spaces.flatMap((tables) => tables[table]) }, ...options },
    runDiagnoseGraph,
  );
const LOST = "a1 cannot reach 10.8.1.10";
const down = ["bgp", "a1", "eth0", { state: "NotEstd" }];
const shut = ["interfaces", "hub", "eth1", { adminState: "down" }];
const hole = ["routes", "hub", null, { prefix: "10.8.0.0/16", action: "blackhole" }];

test.each([
  ["interface_down", "hub", LOST, [shut, ["interfaces", "a2", "eth0", { state: "down" }]]],
  ["mtu_mismatch", "hub", "a1到a2很慢", [["interfaces", "hub", "eth0", { mtu: 9000 }]]],
  ["bgp_remote_as", "hub", "BGP is down on a1", [down, ["bgp", "hub", "eth0", { state: "NotEstd", peerAsn: 9 }]]],
  ["bgp_down", "a1", "BGP is down on a1", [down, ["bgp", "hub", "eth0", { state: "NotEstd" }]]],
  ["ospf_area", "a2", LOST, [["ospfIf", "a2", "eth0", { area: "0.0.0.7" }]]],
  ["ospf_timers", "hub", "OSPF on a1 is down", [down, ["ospfIf", "hub", "eth0", { helloTime: 30 }]]],
  ["blackhole", "hub", LOST, [hole]],
])("suspects %s, unconfirmed", async (kind, device, text, changes) => {
  const result = await over(text, [star(changes)]);
  expect(result).toMatchObject({ root_cause: { kind, device }, confirmed: false, confidence: 0.6, basis: "snapshot" });
  const journal = readFileSync(join(result.folder, "journal.jsonl"), "utf8");
  for (const { output } of result.evidence) expect(journal).toContain(output);
});

test("blames nothing off the path, unused, overridden or in another namespace, and does not call that healthy", async () => {
  const longer = ["routes", "hub", null, { prefix: "10.8.1.0/24", action: "forward" }];
  const other = star([shut], "other");
  for (const table of Object.keys(other)) other[table] = other[table].filter(({ hostname }) => hostname !== "a1");
  const result = await over(LOST, [star([["interfaces", "hub", "eth2", { adminState: "down" }], hole, longer]), other]);
  expect(result).toMatchObject({ root_cause: null, status: "no_cause", confirmed: false });
  expect(readFileSync(join(result.folder, "report.md"), "utf8")).not.toMatch(/No fault found/);
});

test("says so when the report fits several namespaces", async () => {
  const { root_cause, unseen } = await over(LOST, [star(), star([shut], "other")]);
  expect(root_cause.detail).toContain("Namespace other");
  expect(unseen[0].reason).toContain("--namespace");
});

test("a device's text stays text in the report", async () => {
  const { folder } = await over("BGP is down on a1", [
    star([["bgp", "a1", "eth0", { state: "NotEstd", reason: "<b>```" }]]),
  ]);
  expect(readFileSync(join(folder, "report.md"), "utf8")).toMatch(/\\<b\\>[\s\S]*````text/);
});

test("a case that cannot be stored is a notice", async () => {
  const runtime = runtimeWith({ home: join(scratch({ file: "" }), "file") });
  expect(await over(LOST, [star([shut])], { runtime, memory: true })).toMatchObject({
    status: "suspected",
    case_id: null,
  });
  expect(runtime.events.find(({ type }) => type === "notice").message).toContain("not stored");
});

test("confidence falls with age", () => {
  const at = (nature, minutes) => minutes.map((count) => snapshotConfidence(nature, count * 60_000));
  expect(at("state", [0.9, 1, 3, 5, Number.NaN])).toEqual([0.6, 0.5, 0.4, 0.25, 0.25]);
  expect(at("configuration", [59, 60, 1440])).toEqual([0.6, 0.55, 0.4]);
});
