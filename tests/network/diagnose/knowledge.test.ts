import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { searchCases } from "../../../lib/network/knowledge/search-cases.js";
import { searchSyslog } from "../../../lib/network/knowledge/search-syslog.js";
import { storeCase } from "../../../lib/network/knowledge/store-case.js";
import { runDiagnoseGraph } from "../../../workflows/network/diagnose-graph.js";
import { scratch } from "../../support/scratch.js";
import { investigate, pastCase, runtimeWith } from "./setting.js";

test("a case is stored once, and found by a like fault alone", async () => {
  const runtime = runtimeWith();
  const found = async (text) => (await searchCases(text, runtime)).map(({ root_cause }) => root_cause.kind);
  expect(await found("leaf1 cannot reach 10.2.0.10")).toEqual([]);
  const filter = pastCase("leaf1 cannot reach 10.2.0.10", "connectivity");
  expect((await storeCase(filter, runtime)).added).toBe(true);
  expect((await storeCase({ ...filter, symptom: "Leaf1  cannot reach 10.2.0.10" }, runtime)).added).toBe(false);
  await storeCase(pastCase("BGP between leaf1 and spine1 is down", "protocol", { kind: "bgp_shutdown" }), runtime);

  for (const like of ["leaf2 cannot reach 10.3.0.10", "leaf1到10.2.0.10不通", "10.2.0.10 is unreachable from leaf3"])
    expect(await found(like)).toEqual(["route_filter"]);
  expect(await found("leaf2's BGP session to spine2 dropped")).toEqual(["bgp_shutdown"]);
  for (const unlike of ["OSPF between leaf1 and spine1 is down", "leaf1 is slow to 10.2.0.10", "CRC errors on leaf1"])
    expect(await found(unlike)).toEqual([]);
});

const NOW = new Date(2031, 0, 1, 0, 30);
const search = (content, input = {}, name = "log") =>
  searchSyslog([join(scratch({ [name]: content }), name)], input, NOW, new AbortController().signal);

test("syslog is read in both formats, over the turn of the year, without secrets", async () => {
  const minutesAgo = (count) => new Date(NOW - count * 60_000).toISOString();
  const log = [
    "<187>Dec 31 23:50:00 a1 zebra[4]: eth1 down",
    "Dec 30 23:50:00 a1 zebra[4]: too old",
    "Jan  1 00:10:00 a2 cli: snmp-server community hunter22 ro",
    `<165>1 ${minutesAgo(10)} A1.example.net bgpd 7 - [m x="a\\]b"] peer down`,
    `${minutesAgo(5)} b1 kernel: carrier lost`,
    "not a line",
  ].join("\r\n");
  const lines = await search(log);
  expect(lines.map(({ device, severity }) => [device, severity])).toEqual([
    ["b1", null],
    ["A1.example.net", 5],
    ["a2", null],
    ["a1", 3],
  ]);
  expect(JSON.stringify(lines)).not.toContain("hunter22");
  const downs = await search(gzipSync(log), { devices: ["a1"], words: "DOWN flap" }, "log.gz");
  expect(downs.map(({ message }) => message)).toEqual(["bgpd: peer down", "zebra[4]: eth1 down"]);
  await expect(search("a,b\n1,2\n")).rejects.toMatchObject({ code: "source-unsupported" });
});

test("of a long log the newest lines are kept", async () => {
  const lines = await search(
    Array.from({ length: 5000 }, (_, n) => `${new Date(NOW - n * 1000).toISOString()} a1 n${n}\n`).join(""),
  );
  expect([lines.length, lines[0].message, lines[199].message]).toEqual([200, "n0", "n199"]);
});

test("a past case and then the log set the order of layers, and decide nothing", async () => {
  const now = new Date().toISOString();
  const folder = scratch({ log: `${now} a1 bgpd: neighbor 10.0.0.2 Down\n${now} printer kernel: link down\n` });
  const runtime = runtimeWith({ net: { syslog: [join(folder, "log")] } });
  await storeCase(pastCase("a1 cannot reach b1", "connectivity"), runtime);
  expect(await investigate("a1 cannot reach a2", { runtime }, runDiagnoseGraph)).toMatchObject({
    ...{ layer_order: ["L4", "L3", "L1", "L2"], syslog: [{ device: "a1" }] },
    ...{ root_cause: null, status: "not_seen", confirmed: false, confidence: 0 },
  });
});
