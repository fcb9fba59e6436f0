// Faults for any lab. Each knows where it lies, how a person would report it, and how to tell that it has taken hold.
import { until } from "./lab.js";

export const KINDS = [
  "interface_down",
  "mtu_mismatch",
  "bgp_remote_as",
  "bgp_shutdown",
  "bgp_not_advertised",
  "ospf_area",
  "ospf_timers",
  "route_filter",
  "blackhole",
  "acl",
];

export const sitesOf = (lab) => Object.values(lab.routers).filter(({ lan }) => lan);
const json = async (lab, router, command) => JSON.parse(await lab.vtysh(router, command));
const inFamily = (router, lines) => [
  `router bgp ${router.asn}`,
  "address-family ipv4 unicast",
  ...lines,
  "end",
  "configure terminal",
];

/** The routers that `start` can still reach without the link at `port`. */
function sideOf(lab, start, port) {
  const side = new Set([start.name]);
  for (const name of side) for (const other of lab.routers[name].ports) if (other !== port) side.add(other.to);
  return side;
}

/** Two sites that have no other way to each other than this link. */
function sitesAcross(lab, router, port, pick) {
  const side = sideOf(lab, router, port);
  const [near, far] = [true, false].map((isNear) => sitesOf(lab).filter(({ name }) => side.has(name) === isNear));
  if (near.length === 0 || far.length === 0) return undefined;
  return pick([
    [pick(near), pick(far)],
    [pick(far), pick(near)],
  ]);
}

export function unreachable(lab, from, to, pick) {
  const forms = [
    `${from.name} cannot reach ${to.lan.host}`,
    `${from.lan.host} cannot reach ${to.lan.host}`,
    `${from.name} cannot reach ${to.name}`,
    `${from.name} 无法访问 ${to.lan.host}`,
  ];
  return { symptom: pick(forms), between: [from, to], isReal: async () => !(await lab.pings(from.name, to.lan.host)) };
}

const sessionDown = (lab, router, peer, pick) => ({
  symptom: `BGP between ${pick([`${router.name} and ${peer.name}`, `${peer.name} and ${router.name}`])} is down`,
  isReal: async () =>
    (await json(lab, router.name, "show bgp neighbors json"))[peer.address].bgpState !== "Established",
});

const adjacencyDown = (lab, router, port, pick) => ({
  symptom: pick([`OSPF neighbour on ${port.to} is stuck`, `OSPF between ${router.name} and ${port.to} is down`]),
  isReal: async () => !new RegExp(`Full.* ${port.farPort}:`).test(await lab.vtysh(port.to, "show ip ospf neighbor")),
});

const configured = (lab, { name }, lines, undo) => ({
  device: name,
  inject: () => lab.configure(name, ...lines),
  heal: () => lab.configure(name, ...undo),
});

function* linkFaults(lab, router, port, pick) {
  const { name } = router;
  const across = sitesAcross(lab, router, port, pick);
  const peer = router.peers.find((peer) => peer.name === port.to && !peer.internal);
  const shown = () =>
    across
      ? unreachable(lab, ...across, pick)
      : port.ospf
        ? adjacencyDown(lab, router, port, pick)
        : sessionDown(lab, router, peer, pick);
  const onPort = (lines, undo) =>
    configured(lab, router, [`interface ${port.name}`, ...lines], [`interface ${port.name}`, ...undo]);
  const link = (...words) => lab.inside(name, "ip", "link", "set", port.name, ...words);
  const place = { link: [name, port.to], isSpare: !across };
  yield { kind: "interface_down", ...place, ...onPort(["shutdown"], ["no shutdown"]), ...shown() };
  const resize = (mtu) => ({
    kind: "mtu_mismatch",
    device: name,
    inject: () => link("mtu", String(mtu)),
    heal: () => link("mtu", "1500"),
  });
  if (!port.ospf) {
    if (!across) return;
    const [from, to] = across;
    const isReal = async () => !(await lab.pings(from.name, to.lan.host, 1472));
    yield {
      ...resize(pick([1280, 1400])),
      symptom: `large packets from ${from.name} to ${to.lan.host} are lost`,
      isReal,
    };
    return;
  }
  // An MTU is compared only when an adjacency forms, and other settings would wait for the dead interval.
  const afresh = (fault) => {
    const restart = async (change) => {
      await change();
      await lab.vtysh(name, `clear ip ospf interface ${port.name}`);
      await lab.vtysh(port.to, `clear ip ospf interface ${port.farPort}`);
    };
    return { ...place, ...fault, ...shown(), inject: () => restart(fault.inject), heal: () => restart(fault.heal) };
  };
  yield afresh(resize(pick([1400, 9000])));
  const [timer, wrong, right] = pick([
    ["hello", 3, 1],
    ["dead", 25, port.dead ?? 10],
  ]);
  yield afresh({
    kind: "ospf_timers",
    ...onPort([`ip ospf ${timer}-interval ${wrong}`], [`ip ospf ${timer}-interval ${right}`]),
  });
  const move = (from, to) =>
    port.network
      ? ["router ospf", `no network ${port.network} area ${from}`, `network ${port.network} area ${to}`]
      : [`interface ${port.name}`, "no ip ospf area", `ip ospf area ${to}`];
  const [area, other] = [port.area ?? 0, pick([1, 7].filter((other) => other !== port.area))];
  yield afresh({ kind: "ospf_area", ...configured(lab, router, move(area, other), move(other, area)) });
}

function* sessionFaults(lab, router, peer, pick) {
  const port = router.ports.find(({ to }) => to === peer.name);
  const across = port && sitesAcross(lab, router, port, pick);
  const shown = () =>
    across && !peer.internal ? unreachable(lab, ...across, pick) : sessionDown(lab, router, peer, pick);
  const set = (line, undo) =>
    configured(lab, router, [`router bgp ${router.asn}`, line], [`router bgp ${router.asn}`, undo]);
  const neighbour = `neighbor ${peer.address}`;
  const place = { link: [router.name, peer.name], isSpare: !across };
  yield { kind: "bgp_shutdown", ...place, ...set(`${neighbour} shutdown`, `no ${neighbour} shutdown`), ...shown() };
  // FRR forgets a client when it becomes external, and keeps a group's members to the group's AS.
  if (router.reflector || router.group) return;
  yield {
    kind: "bgp_remote_as",
    ...place,
    ...set(`${neighbour} remote-as 64999`, `${neighbour} remote-as ${peer.asn}`),
    ...shown(),
  };
}

const prefixList = (action, prefix) => `ip prefix-list EDGE seq 5 ${action} ${prefix}`;
const denying = (match) => [
  "route-map POLICY deny 10",
  `match ip address ${match}`,
  "exit",
  "route-map POLICY permit 20",
  "exit",
];

function filtersOf(prefix) {
  const rest = "ip prefix-list EDGE seq 10 permit 0.0.0.0/0 le 32";
  const wider = `${prefix.replace("/24", "/23").replace(/\.(\d+)\.0\//, (_, third) => `.${third & ~1}.0/`)} ge 24 le 24`;
  const noList = "no ip prefix-list EDGE";
  const [noMap, noAcl] = ["no route-map POLICY", "no access-list GUARD"];
  return [
    ["route_filter", "prefix-list EDGE", [prefixList("deny", wider), rest], [noList]],
    ["route_filter", "prefix-list EDGE", [prefixList("permit", "0.0.0.0/0 ge 25")], [noList]],
    [
      "route_filter",
      "route-map POLICY",
      [prefixList("permit", prefix), ...denying("prefix-list EDGE")],
      [noMap, noList],
    ],
    ["route_filter", "route-map POLICY", [], []],
    [
      "acl",
      "distribute-list GUARD",
      [`access-list GUARD seq 5 deny ${prefix}`, "access-list GUARD seq 10 permit any"],
      [noAcl],
    ],
    ["acl", "route-map POLICY", [`access-list GUARD seq 5 permit ${prefix}`, ...denying("GUARD")], [noMap, noAcl]],
  ];
}

function* siteFaults(lab, site, pick) {
  const { name, lan } = site;
  const others = sitesOf(lab).filter((other) => other !== site);
  const shown = (other = pick(others)) =>
    unreachable(
      lab,
      ...pick([
        [other, site],
        [other, site],
        [site, other],
      ]),
      pick,
    );
  const missing = ({ name }) => ({
    symptom: `${lan.prefix} is missing on ${name}`,
    isReal: async () => !(await json(lab, name, "show ip route json"))[lan.prefix]?.some(({ selected }) => selected),
  });
  const onLan = (line) => [`interface ${lan.name}`, line];
  yield { kind: "interface_down", ...configured(lab, site, onLan("shutdown"), onLan("no shutdown")), ...shown() };
  for (const other of others) {
    const prefix = pick([`${lan.host}/32`, lan.prefix.replace("/24", "/25"), lan.prefix]);
    const route = `ip route ${prefix} ${pick(["Null0", "blackhole", "reject"])}`;
    yield {
      kind: "blackhole",
      site,
      ...configured(lab, other, [route], [`no ${route}`]),
      ...unreachable(lab, other, site, pick),
    };
  }
  for (const port of site.ports) {
    const across = sitesAcross(lab, site, port, pick);
    const device = across ? port.to : name;
    const kernel = (verb) => lab.inside(device, "ip", "route", verb, "blackhole", `${lan.host}/32`);
    const symptom = { ...unreachable(lab, pick(others), site, (forms) => forms[0]) };
    yield { kind: "blackhole", site, device, inject: () => kernel("add"), heal: () => kernel("del"), ...symptom };
  }
  if (!site.asn) return;
  const speakers = Object.values(lab.routers).filter((router) => router.asn && router !== site);
  const network = `network ${lan.prefix}`;
  for (const symptom of [shown(), missing(pick(speakers))])
    yield {
      kind: "bgp_not_advertised",
      site,
      ...configured(lab, site, inFamily(site, [`no ${network}`]), inFamily(site, [network])),
      ...symptom,
    };
  const whole = site.group ? `neighbor ${site.group} shutdown` : "bgp shutdown";
  const instance = `router bgp ${site.asn}`;
  yield { kind: "bgp_shutdown", ...configured(lab, site, [instance, whole], [instance, `no ${whole}`]), ...shown() };
  for (const [kind, filter, lines, undo] of filtersOf(lan.prefix)) {
    const receiver = pick(speakers);
    const inward =
      receiver.lan && !receiver.ports.some(({ to }) => lab.routers[to].ospf) ? shown(receiver) : missing(receiver);
    for (const [router, way, symptom] of [
      [site, "out", shown()],
      [receiver, "in", inward],
    ]) {
      const applied = (router.group ? [router.group] : router.peers.map(({ address }) => address)).map(
        (peer) => `neighbor ${peer} ${filter} ${way}`,
      );
      const removed = applied.map((line) => `no ${line}`);
      yield {
        kind,
        ...configured(lab, router, [...lines, ...inFamily(router, applied)], [...inFamily(router, removed), ...undo]),
        ...symptom,
      };
    }
  }
}

/** Every fault that this lab can have. `pick` chooses one of a list. */
export function faultsOf(lab, pick) {
  return Object.values(lab.routers).flatMap((router) => [
    ...router.ports.flatMap((port) => [...linkFaults(lab, router, port, pick)]),
    ...router.peers.flatMap((peer) => [...sessionFaults(lab, router, peer, pick)]),
    ...(router.lan ? siteFaults(lab, router, pick) : []),
  ]);
}

/** A fault that leaves the traffic between two sites alone. */
export function bystander(lab, faults, [from, to], pick) {
  const names = [from.name, to.name];
  const isApart = ({ link, isSpare, kind }) =>
    link && kind !== "mtu_mismatch" && (isSpare || link.some((name) => lab.routers[name].lan && !names.includes(name)));
  return pick(faults.filter(isApart));
}

/** Runs `work` while the faults hold, and leaves the lab whole again. */
export async function withFaults(lab, faults, work) {
  const injected = [];
  try {
    for (const fault of faults) {
      await fault.inject();
      injected.unshift(fault);
      await until(`"${fault.symptom}" is so`, fault.isReal, 45_000);
    }
    return await work();
  } finally {
    for (const fault of injected) await fault.heal();
    await lab.converged();
  }
}

/** The same seed makes the same choices. */
export function picker(seed) {
  let state = seed;
  return (list) => {
    state = (state * 1664525 + 1013904223) % 2 ** 32;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}
