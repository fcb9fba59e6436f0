/** Planted in every configuration, so that tests can look for them where they must not be. */
export const SECRETS = { enable: "planted-enable-word", login: "planted-login-word" };

const block = (head, lines) => [
  head,
  ...lines
    .flat()
    .filter(Boolean)
    .map((line) => ` ${line}`),
  "exit",
];

const OSPF_PORT = [
  "ip ospf area 0",
  "ip ospf network point-to-point",
  "ip ospf hello-interval 1",
  "ip ospf dead-interval 10",
];

function bgp({ asn, loopback, lan, peers, ospf, reflector }) {
  return block(`router bgp ${asn}`, [
    `bgp router-id ${loopback}`,
    "bgp bestpath as-path multipath-relax",
    "timers bgp 3 30",
    ...peers.map(({ address, asn, internal }) => [
      `neighbor ${address} remote-as ${asn}`,
      `neighbor ${address} timers connect 1`,
      internal && `neighbor ${address} update-source lo`,
    ]),
    "address-family ipv4 unicast",
    `network ${loopback}/32`,
    lan && `network ${lan.prefix}`,
    ospf && !reflector && "redistribute ospf",
    // A router's own replies come from its links' addresses.
    !lan && "redistribute connected route-map LINKS",
    ...peers.map(
      ({ address, internal }) =>
        internal && `neighbor ${address} ${reflector ? "route-reflector-client" : "next-hop-self"}`,
    ),
    "exit-address-family",
  ]);
}

export function frrConfig(router) {
  const { name, loopback, lan, ports, ospf, asn, reflector } = router;
  return [
    "frr defaults datacenter",
    `hostname ${name}`,
    `enable password ${SECRETS.enable}`,
    "service integrated-vtysh-config",
    ...block("interface lo", [`ip address ${loopback}/32`, ospf && "ip ospf area 0"]),
    ...(lan
      ? block(`interface ${lan.name}`, [`ip address ${lan.address}/24`, ospf && ["ip ospf area 0", "ip ospf passive"]])
      : []),
    ...ports.flatMap((port) =>
      block(`interface ${port.name}`, [
        `description to ${port.to}`,
        `ip address ${port.address}/30`,
        port.ospf && OSPF_PORT,
      ]),
    ),
    ...(ospf
      ? block("router ospf", [
          `ospf router-id ${loopback}`,
          "timers throttle lsa all 100",
          reflector && "default-information originate always",
        ])
      : []),
    ...(asn
      ? [
          "bgp route-map delay-timer 1",
          ...block("route-map LINKS deny 10", ["match interface mgmt0"]),
          ...block("route-map LINKS permit 20", []),
          ...bgp(router),
        ]
      : []),
    "",
  ].join("\n");
}
