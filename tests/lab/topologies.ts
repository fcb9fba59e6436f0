// A topology is data: routers, and the links between them. Addresses follow from its `plan`.

/** Two spines and three leaves, with eBGP on every link. */
const clos = {
  plan: { links: "10.1", loopbacks: "10.255.0", lans: "172.20", port: "eth" },
  routers: {
    spine1: { asn: 65101 },
    spine2: { asn: 65102 },
    leaf1: { asn: 65001, lan: true },
    leaf2: { asn: 65002, lan: true },
    leaf3: { asn: 65003, lan: true },
  },
  links: ["leaf1", "leaf2", "leaf3"].flatMap((leaf) => ["spine1", "spine2"].map((spine) => [leaf, spine])),
};

/** An OSPF core with iBGP between loopbacks through a route reflector, two eBGP customers and an OSPF branch. */
const wan = {
  plan: { links: "100.64", loopbacks: "192.168.255", lans: "10.200", port: "ge" },
  routers: {
    "cust-a": { asn: 64601, lan: true },
    "pe-west": { asn: 64500, ospf: true },
    core: { asn: 64500, ospf: true, reflector: true },
    "pe-east": { asn: 64500, ospf: true },
    "cust-b": { asn: 64602, lan: true },
    branch: { ospf: true, lan: true },
  },
  links: [
    ["cust-a", "pe-west"],
    ["pe-west", "core"],
    ["core", "pe-east"],
    ["pe-east", "cust-b"],
    ["core", "branch"],
  ],
};

const pair = {
  plan: { links: "10.0", loopbacks: "10.9.9", lans: "10.8", port: "eth" },
  routers: { r1: { asn: 65001, lan: true }, r2: { asn: 65002, lan: true } },
  links: [["r1", "r2"]],
};

export const TOPOLOGIES = { clos, wan, pair };

/** Each router with its addresses, its `ports` and its BGP `peers`. */
export function laidOut({ plan, routers: given, links }) {
  const routers = Object.entries(given).map(([name, { lan, ...router }], index) => ({
    ...router,
    name,
    management: `198.18.0.${index + 11}`,
    loopback: `${plan.loopbacks}.${index + 1}`,
    lan: lan && {
      name: "lan0",
      prefix: `${plan.lans}.${index + 1}.0/24`,
      address: `${plan.lans}.${index + 1}.1`,
      host: `${plan.lans}.${index + 1}.10`,
    },
    ports: [],
    peers: [],
  }));
  const byName = Object.fromEntries(routers.map((router) => [router.name, router]));
  for (const [index, names] of links.entries()) {
    const ends = names.map((name, side) => ({
      router: byName[name],
      name: `${plan.port}${byName[name].ports.length + 1}`,
      address: `${plan.links}.${index + 1}.${side + 1}`,
    }));
    for (const [side, { router, name, address }] of ends.entries()) {
      const far = ends[1 - side];
      const ospf = !!(router.ospf && far.router.ospf);
      router.ports.push({ name, address, ospf, to: far.router.name, farPort: far.name });
      if (!ospf) router.peers.push({ name: far.router.name, address: far.address, asn: far.router.asn });
    }
  }
  for (const router of routers)
    for (const { name, loopback, asn, reflector } of routers)
      if (asn && asn === router.asn && !!reflector !== !!router.reflector)
        router.peers.push({ name, address: loopback, asn, internal: true });
  return byName;
}
