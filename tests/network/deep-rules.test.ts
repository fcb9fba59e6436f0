import { describe, expect, test } from "vitest";
import { examine } from "../../lib/network/diagnosis/deep/examine.js";
import { readConfig } from "../../lib/network/diagnosis/deep/frr-config.js";
import { judgeFilters } from "../../lib/network/diagnosis/deep/policy.js";

describe("a filter", () => {
  const map = (action, match) => `route-map F ${action} 10\n match ${match}\nexit\n`;
  test.each([
    ["prefix-list", "ip prefix-list F seq 5 permit 10.0.0.0/8", "route_filter"],
    ["prefix-list", "ip prefix-list F seq 5 permit 10.0.0.0/8 le 24", undefined],
    ["prefix-list", "ip prefix-list F seq 5 permit 10.0.0.0/8 ge 25", "route_filter"],
    ["prefix-list", "ip prefix-list F seq 9 deny any\nip prefix-list F seq 5 permit 10.1.2.0/24", undefined],
    ["prefix-list", "", "route_filter"],
    ["distribute-list", "access-list F seq 5 deny 10.0.0.0/8 exact-match\naccess-list F seq 9 permit any", undefined],
    ["distribute-list", "access-list F seq 5 deny 10.0.2.0 0.255.0.255\naccess-list F seq 9 permit any", "acl"],
    ["route-map", `access-list A seq 5 permit 10.0.0.0/8\n${map("deny", "ip address A")}route-map F permit 20`, "acl"],
    ["route-map", `access-list A seq 5 permit 11.0.0.0/8\n${map("permit", "ip address A")}`, "acl"],
    ["route-map", map("permit", "ip address prefix-list UNDEFINED"), "route_filter"],
    ["route-map", `${map("deny", "community C")}route-map F permit 20`, undefined],
    ["route-map", "route-map F permit 10\n on-match next\nexit\nroute-map F deny 20", "route_filter"],
  ])("%s of %j gives %s", (type, lines, kind) => {
    const bgp = [
      "router bgp 1",
      " neighbor G peer-group",
      " neighbor e1 interface peer-group G",
      ` neighbor G ${type} F in`,
    ];
    const config = readConfig({ device: "r", command: "", output: [...bgp, "exit", lines].join("\n") });
    const { denials } = judgeFilters({ name: "r", config }, config.bgp.neighbours[0].in, { prefix: "10.1.2.0/24" });
    expect(denials[0]?.kind).toBe(kind);
  });
});

/** A row of routers with /31 links, static routes and a LAN each, which answer in FRR's words. */
function row(length, change = () => {}) {
  const routers = Array.from({ length }, (_, at) => {
    const port = (address) => ({
      administrativeStatus: "up",
      operationalStatus: "up",
      mtu: 1500,
      ipAddresses: [{ address }],
    });
    const route = (prefix, protocol, hop) => [
      prefix,
      [{ prefix, protocol, selected: true, nexthops: [{ active: true, ...hop }] }],
    ];
    const ports = { lan: port(`10.1.${at}.1/24`), eth0: port(`192.0.2.${at + 1}/24`) };
    if (at > 0) ports.west = port(`10.0.${at}.1/31`);
    if (at < length - 1) ports.east = port(`10.0.${at + 1}.0/31`);
    const towards = (other) =>
      other < at ? { ip: `10.0.${at}.0`, interfaceName: "west" } : { ip: `10.0.${at + 1}.1`, interfaceName: "east" };
    const routes = Object.fromEntries([
      route("0.0.0.0/0", "kernel", { ip: "192.0.2.254", interfaceName: "eth0" }),
      ...Array.from({ length }, (_, other) =>
        other === at
          ? route(`10.1.${at}.0/24`, "connected", { interfaceName: "lan" })
          : route(`10.1.${other}.0/24`, "static", towards(other)),
      ),
    ]);
    const discard = (prefix) =>
      Object.assign(routes, Object.fromEntries([route(prefix, "kernel", { unreachable: true })]));
    return { name: `r${at}`, host: `192.0.2.${at + 1}`, platform: "frr", ports, routes, discard };
  });
  change(routers);
  const calls = [];
  async function cli_show({ device, command }) {
    calls.push(`${device} ${command}`);
    const { ports, routes, isDead } = routers.find(({ name }) => name === device);
    if (isDead) throw new Error("It does not answer.");
    const reply = { "show interface json": ports, "show ip route json": routes }[command];
    return reply ? JSON.stringify(reply, null, 2) : "";
  }
  return { devices: routers, tools: { cli_show }, calls };
}

async function examined(network, text = "r0 cannot reach 10.1.2.9", language = "en") {
  const trouble = {
    text,
    category: "connectivity",
    devices: ["r0"],
    addresses: ["10.1.2.9"],
    interfaces: [],
    protocols: [],
  };
  const found = await examine({ trouble, network, suspects: [], layers: ["L1"], language, templates: undefined });
  const named = (findings) => findings.map(({ cause }) => `${cause.kind} ${cause.device}`);
  return { ...found, blamed: named(found.causes), others: named(found.unrelated) };
}

test("a whole network has no cause, and says what it cannot show", async () => {
  const found = await examined(row(3, ([r0]) => r0.discard("10.0.0.0/8")));
  expect(found).toMatchObject({ blamed: [], others: [], symptomSeen: false });
  expect(found.unseen[0].reason).toContain("packet filter");
});

test("the end that is shut is blamed, and a fault beyond the path is not", async () => {
  const network = row(4, ([r0, r1, , r3]) => {
    r0.ports.east.operationalStatus = "down";
    r1.ports.west.administrativeStatus = "down";
    r3.discard("10.1.1.0/25");
  });
  const found = await examined(network, undefined, "zh");
  expect(found).toMatchObject({ blamed: ["interface_down r1"], others: ["blackhole r3"] });
  expect(found.causes[0].cause.detail).toBe("r1 的接口 west 已被关闭。");
  expect(found.causes[0].evidence.at(-1).output).toBe('"administrativeStatus": "down"');
});

test.each([1400, 9000])("an MTU of %i explains the loss of large packets, and not of all", async (mtu) => {
  const network = row(3, ([, r1]) => Object.assign(r1.ports.east, { mtu }));
  expect((await examined(network, "large packets from r0 to 10.1.2.9 are lost")).blamed).toEqual(["mtu_mismatch r1"]);
  expect(await examined(network)).toMatchObject({ blamed: [], others: ["mtu_mismatch r1"] });
});

test("a fault on the way back is found, with few of many devices read and no command run twice", async () => {
  const network = row(40, ([, r1]) => r1.discard("10.1.0.77/32"));
  expect((await examined(network)).blamed).toEqual(["blackhole r1"]);
  expect(new Set(network.calls).size).toBe(network.calls.length);
  expect(new Set(network.calls.map((call) => call.split(" ")[0])).size).toBeLessThan(10);
});

test("devices that cannot be read are named, and the rest goes on", async () => {
  const network = row(5, ([, r1, , r3, r4]) => {
    r1.discard("10.1.2.0/28");
    r3.isDead = true;
    r4.platform = "junos";
  });
  const found = await examined(network);
  expect(found.blamed).toEqual(["blackhole r1"]);
  expect(found.unseen.map(({ device }) => device)).toEqual(["r3", "r4"]);
});
