// Labs that are brought up as usual and then configured anew, in styles that clos and wan do not have.
import { labUp, until } from "./lab.js";
import { TOPOLOGIES } from "./topologies.js";

const subnetOf = ({ address }) => address.replace(/\d+$/, "0/30");

/** OSPF alone: a ring in the backbone, two more areas, broadcast links and network statements. */
const campus = {
  plan: { links: "172.31", loopbacks: "10.0.0", lans: "192.168", port: "swp" },
  routers: {
    hub: { ospf: true, lan: true },
    north: { ospf: true },
    south: { ospf: true },
    library: { ospf: true, lan: true, area: 1 },
    annex: { ospf: true, area: 2 },
    dorm: { ospf: true, lan: true, area: 2 },
  },
  links: [
    ["hub", "north"],
    ["hub", "south"],
    ["north", "south"],
    ["north", "library"],
    ["south", "annex"],
    ["annex", "dorm"],
  ],
  async restyle(lab, router) {
    const { name, ports, lan, loopback, area = 0 } = router;
    for (const port of ports)
      Object.assign(port, { area: area || (lab.routers[port.to].area ?? 0), network: subnetOf(port), dead: 4 });
    await lab.configure(
      name,
      ...["lo", ...(lan ? [lan.name] : [])].flatMap((port) => [`interface ${port}`, "no ip ospf area"]),
      ...ports.flatMap((port) => [
        `interface ${port.name}`,
        "no ip ospf area",
        "no ip ospf network",
        "ip ospf dead-interval 4",
      ]),
      "router ospf",
      ...[`${loopback}/32`, ...(lan ? [lan.prefix] : [])].map((prefix) => `network ${prefix} area ${area}`),
      ...ports.map((port) => `network ${port.network} area ${port.area}`),
    );
  },
  isUp: async (lab, { name, ports }) =>
    (await lab.vtysh(name, "show ip ospf neighbor")).match(/Full/g)?.length === ports.length,
};

/** Unnumbered eBGP, with spines in one AS, and peer-groups on the racks. It is too large to be read whole. */
const racks = ["tor-a", "tor-b", "tor-c", "tor-d", "tor-e", "tor-f", "tor-g"];
const fabric = {
  plan: { links: "10.77", loopbacks: "10.78.0", lans: "10.79", port: "swp" },
  routers: {
    agg1: { asn: 4200000000 },
    agg2: { asn: 4200000000 },
    ...Object.fromEntries(racks.map((name, index) => [name, { asn: 4200000001 + index, lan: index % 2 === 0 }])),
  },
  links: racks.flatMap((rack) => [
    [rack, "agg1"],
    [rack, "agg2"],
  ]),
  async restyle(lab, router) {
    const { name, asn, ports, peers } = router;
    if (racks.includes(name)) router.group = "UPLINKS";
    await lab.configure(
      name,
      ...ports.flatMap((port) => [`interface ${port.name}`, `no ip address ${port.address}/30`, "no description"]),
      `router bgp ${asn}`,
      ...peers.map(({ address }) => `no neighbor ${address}`),
      ...(router.group ? ["neighbor UPLINKS peer-group", "neighbor UPLINKS remote-as external"] : []),
      ...ports.flatMap((port) => [
        `neighbor ${port.name} interface ${router.group ? "peer-group UPLINKS" : "remote-as external"}`,
        `neighbor ${port.name} timers connect 1`,
      ]),
    );
    for (const peer of peers) peer.address = ports.find(({ to }) => to === peer.name).name;
  },
  isUp: async (lab, { name, peers }) =>
    (await lab.vtysh(name, "show bgp ipv4 unicast summary json")).match(/"Established"/g)?.length === peers.length,
};

export const STYLES = { ...TOPOLOGIES, campus, fabric };

export async function styledLabUp(name, style) {
  const { restyle, isUp, ...topology } = STYLES[style];
  const lab = await labUp(name, topology);
  if (!restyle) return lab;
  const all = Object.values(lab.routers);
  const sites = all.filter(({ lan }) => lan);
  const isWhole = async () => {
    for (const router of all) if (!(await isUp(lab, router))) return false;
    return (await Promise.all(sites.flatMap((from) => sites.map((to) => lab.pings(from.name, to.lan.host))))).every(
      Boolean,
    );
  };
  lab.converged = () => until("all sessions are up and all hosts answer", isWhole);
  try {
    for (const router of all) await restyle(lab, router);
    await lab.converged();
    return lab;
  } catch (error) {
    await lab.down();
    throw error;
  }
}
