// What the rules know of a device, whatever its platform.

/** A stretch of a command's output, word for word. */
export interface Quote {
  device: string;
  command: string;
  output: string;
}

export interface Port {
  device: string;
  name: string;
  shut: boolean;
  up: boolean;
  loopback: boolean;
  management: boolean;
  mtu: number;
  description: string;
  /** IPv4, each with its length. */
  addresses: string[];
  linkLocal: string[];
  quote(what: "admin" | "carrier" | "mtu" | "address"): Quote;
}

export interface Route {
  prefix: string;
  protocol: string;
  selected: boolean;
  distance: number;
  discards: boolean;
  /** The next hop, if another route must lead to it. */
  via: string | undefined;
  /** After recursion. A hop with no address is on the link itself. */
  hops: { address: string | undefined; port: string }[];
  quote(what: "prefix" | "discard"): Quote;
}

export interface ListEntry {
  sequence: number;
  permit: boolean;
  matches(prefix: string): boolean;
  line: Quote;
}

export interface Clause {
  sequence: number;
  permit: boolean;
  matches: { type: "prefix-list" | "access-list" | "interface" | "length" | "other"; name: string; line: Quote }[];
  call?: string;
  /** The least sequence number at which to go on after a match. */
  next?: number;
  line: Quote;
}

/** A list or map, and the line that applies it. */
export interface Filter {
  type: "prefix-list" | "access-list" | "route-map" | "other";
  name: string;
  line: Quote;
}

/** A statement that brings routes into a protocol: one prefix, or all of a source. */
export interface Origination {
  prefix?: string;
  source?: string;
  filters: Filter[];
  line: Quote;
}

export interface Neighbour {
  /** An address, or a port's name if it is unnumbered. */
  id: string;
  group?: string;
  remoteAs?: { value: string; line: Quote };
  localAs?: string;
  shutdown?: Quote;
  client?: boolean;
  allowsOwnAs?: boolean;
  sendsDefault?: boolean;
  /** The addresses from which a group accepts peers. */
  ranges: string[];
  in: Filter[];
  out: Filter[];
}

export interface Bgp {
  as: string;
  line: Quote;
  shutdown?: Quote;
  /** With what each inherits from its group. */
  neighbours: Neighbour[];
  originations: Origination[];
  aggregates: string[];
}

export interface Config {
  bgp?: Bgp;
  ospf?: { ports: string[]; networks: string[]; originations: Origination[]; sendsDefault: boolean };
  lists: Record<"prefix-list" | "access-list", Map<string, ListEntry[]>>;
  maps: Map<string, Clause[]>;
  /** Filters between a protocol and the forwarding table. */
  installs: (Filter & { protocol: string })[];
  statics: { prefix: string; via: string[]; line: Quote }[];
}

export interface PeerState {
  id: string;
  established: boolean;
  state: string;
  hostname: string | undefined;
  address: string | undefined;
  quote: Quote;
}

export interface OspfPort {
  name: string;
  area: string;
  helloSeconds: number;
  deadSeconds: number;
  passive: boolean;
  quote(what: "area" | "helloMs" | "deadSeconds"): Quote;
}

export interface OspfNeighbour {
  routerId: string;
  address: string;
  port: string;
  state: string;
  settled: boolean;
  quote: Quote;
}

export interface Router {
  name: string;
  ports: Port[];
  config: Config;
  routes: Route[];
  peers: PeerState[];
  ospfPorts: OspfPort[];
  ospfNeighbours: OspfNeighbour[];
  /** Ports that count errors or drops. Undefined if the counters were not read, or the device shows none. */
  errors: { port: string; quote: Quote }[] | undefined;
}
