import { describe, expect, test } from "vitest";
import { parseXml } from "../../lib/network/devices/xml.js";
import { matchPatterns } from "../../lib/network/query/match-patterns.js";
import { narrowRows } from "../../lib/network/query/narrow-rows.js";
import { checkedChange } from "../../lib/network/writes/check-change.js";
import { compareConfigs } from "../../lib/network/writes/config-sections.js";
import { isShown } from "../../lib/network/writes/config-xml.js";

const match = (text) => matchPatterns(text, ["core"]);
const topic = (topic, device, more = {}) => ({ kind: "topic", topic, device, ...more });
const cli = (...lines) => ({ tool: "cli_config", device: "r1", lines });
const changing = (...lines) => ({ kind: "change", change: cli(...lines) });
const show = (command) => ({ kind: "read", tool: "cli_show", input: { device: "r1", command } });
const netbox = (path, filters = []) => ({ kind: "read", tool: "netbox_api_call", input: { path, filters } });
const overNetconf = { kind: "netconf_description", device: "r1", port: "eth1", description: "uplink" };
const offline = { kind: "netbox_field", device: "r1", field: "status", value: "offline" };

test.each([
  ["show BGP on leaf01", topic("bgp", "leaf01")],
  ["Please show me the BGP neighbours of leaf01.", topic("bgp", "leaf01")],
  ["show core bgp status", topic("bgp", "core")],
  ["list devices", topic("devices")],
  ["Which BGP peers are down?", topic("bgp", undefined, { down: true })],
  ["show down interfaces on all devices", topic("interfaces", undefined, { down: true })],
  ["show interface Ethernet1/2 on r1", topic("interfaces", "r1", { port: "Ethernet1/2" })],
  ["route to 10.1.2.3 on r1", topic("routes", "r1", { address: "10.1.2.3" })],
  ["show ip ospf neighbor on r1", topic("ospf", "r1")],
  ["mac address table on sw-1", topic("macs", "sw-1")],
  ["what version is r1 running?", topic("version", "r1")],
  ["show running-config on r1", topic("config", "r1")],
  ["查询 R1 的 BGP 状态", topic("bgp", "R1")],
  ["查看R1的路由表", topic("routes", "R1")],
  ["列出所有设备", topic("devices")],
  ["哪些接口down了？", topic("interfaces", undefined, { down: true })],
  ["查询 R1 到 10.0.0.1 的路由", topic("routes", "R1", { address: "10.0.0.1" })],
  ["show ip bgp 10.0.0.0/8 on r1", show("show ip bgp 10.0.0.0/8")],
  ["show ipv6 route on r1", show("show ipv6 route")],
  ["在 r1 上执行 show ip bgp", show("show ip bgp")],
  ["list netbox sites", netbox("dcim/sites")],
  ["list devices at site north in NetBox", netbox("dcim/devices", [{ field: "site", value: "north" }])],
  ["shut down interface eth1 on r1", changing("interface eth1", "shutdown")],
  ["启用 r1 的 eth1 接口", changing("interface eth1", "no shutdown")],
  ['set description of eth1 on r1 to "a and b"', changing("interface eth1", "description a and b")],
  ["把 r1 的 eth1 描述改为 上联", changing("interface eth1", "description 上联")],
  ["configure r1: router bgp 1; network 10.0.0.0/8", changing("router bgp 1", "network 10.0.0.0/8")],
  ["set the description of eth1 on r1 to uplink via NETCONF", overNetconf],
  ["set status of r1 to Offline in NetBox", offline],
  ["把 NetBox 中 r1 的状态改为 offline", offline],
])("%s", (text, intent) => expect(match(text)).toEqual(intent));

test.each([
  "show BGP on leaf01 and leaf02",
  "show BGP on leaf01 then shut eth1",
  "show bgp peers with more than 5 prefixes on r1",
  "show interfaces that flapped on r1",
  "show static routes",
  "show ipv6 routes",
  "show down routes",
  "show routes for bgp",
  "route to 300.1.1.1",
  "do not shut eth1 on r1",
  "shut eth1 on r1 tomorrow",
  "set description of eth1 on r1 to x and shut it",
  "查询 R1 的 BGP 状态并关闭 eth1",
  "不要关闭 r1 的 eth1",
])("leaves %s alone, since it says more", (text) => expect(match(text)).toBeUndefined());

test("a route to an address is each table's longest match", () => {
  const rows = ["0.0.0.0/0", "10.0.0.0/8", "10.1.0.0/16", "::/0"].map((prefix) => ({ hostname: "a", prefix }));
  const other = { hostname: "b", prefix: "0.0.0.0/0" };
  expect(narrowRows([...rows, other], topic("routes", "", { address: "10.1.2.3" }))).toEqual([rows[2], other]);
});

describe("the grammar of a change", () => {
  test.each([
    ...["do write", "do", "end", "en", "e", "exit", "exi", "quit", "q", "END", " end", "no do x", "write", "wr"],
    ...["start-shell", "bash", "run start shell", "output file /tmp/x", "log file /tmp/x", "shut", "int eth1", "!x"],
    ...["\n", "\r", "\t", "\u001a", "\u2028", "\u202e", "|", ";", "`", "$", "?"].map((sign) => `description a${sign}b`),
    ...["neighbor 10.0.0.1 password x", "snmp-server community x", "ip ospf message-digest-key 1 md5 x"],
    ...["neighbor 10.0.0.1 pas x", "snmp-server comm x", "ip ospf authentication-k x", "ntp key 1 x"],
  ])("refuses %j", (line) => expect(() => checkedChange(cli("interface eth1", line))).toThrow(/Refused/));

  test("allows a routing community, and a passive interface", () => {
    const change = cli("route-map A permit 1", "set community 65000:1", "neighbor 10.0.0.1 passive");
    expect(checkedChange(change)).toEqual(change);
  });

  const edit = (config) => checkedChange({ tool: "netconf_edit", device: "r1", config }).config;
  test.each([
    '<a xmlns="x"/></config></edit-config><kill-session/>',
    '<a xmlns="x">]]>]]></a>',
    '<!DOCTYPE a [<!ENTITY b "c">]><a xmlns="x">&b;</a>',
    '<a xmlns="x">b&#10;##</a>',
    '<a xmlns="x"><password>b</password></a>',
    '<a xmlns="x"><key>b</key></a>',
    "<a/>",
    "words",
  ])("refuses the XML %s", (xml) => expect(() => edit(xml)).toThrow(/Refused/));

  test("writes XML anew", () =>
    expect(edit("<config>\n <a xmlns='x'><b>1 &lt; 02</b></a></config>")).toBe('<a xmlns="x"><b>1 &lt; 02</b></a>'));

  test.each(["users/tokens/1", "dcim/devices", "dcim/devices/1?x=1", "dcim/../users/1"])("refuses DELETE %s", (path) =>
    expect(() => checkedChange({ tool: "netbox_api_call", method: "DELETE", path })).toThrow(/Refused/),
  );
});

describe("reading back", () => {
  const before = "interface eth1\n description old\nexit\ninterface eth2\n shutdown\nexit\n";
  test("looks for a line in its own section", () => {
    expect(compareConfigs(["interface eth1", "shutdown"], before, before).missing).toEqual(["shutdown"]);
    expect(compareConfigs(["interface eth2", "no shutdown"], before, before).missing).toEqual(["no shutdown"]);
    expect(compareConfigs(["interface eth1", "description ol"], before, before).missing).toEqual(["description ol"]);
  });

  test("leaves out what others changed elsewhere", () =>
    expect(compareConfigs(["interface eth2", "mtu 9000"], before, before.replace("old", "new")).difference).toEqual(
      [],
    ));

  test("reads Junos's braces as paths", () => {
    const after = 'interfaces {\n    ge-0/0/0 {\n        description "a b";\n    }\n}\n';
    const line = "set interfaces ge-0/0/0 description a b";
    expect(compareConfigs([line], "", after)).toEqual({ missing: [], difference: [`+ ${line}`] });
  });

  test("finds what an edit deleted", () => {
    const [wanted] = parseXml('<a><b><name>1</name><c nc:operation="delete"/></b></a>');
    expect(isShown(wanted, parseXml("<a><b><name>1</name><c>x</c></b></a>"))).toBe(false);
    expect(isShown(wanted, parseXml("<a><b><name>1</name></b><b><name>2</name><c>x</c></b></a>"))).toBe(true);
  });
});
