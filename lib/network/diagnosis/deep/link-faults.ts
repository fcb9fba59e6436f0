import { type Fault, step } from "./fault.js";
import type { Port } from "./model.js";
import type { Topology } from "./topology.js";

const ETHERNET_MTU = 1500;
export const placeOf = ({ device, name }: Port) => `${device} ${name}`;

/** The end with the lower score, where the first score that differs decides. */
export function oddEnd<End>(a: End, b: End, scores: (end: End) => number[]): [odd: End, usual: End] {
  const theirs = scores(b);
  const lead = scores(a)
    .map((score, index) => score - (theirs[index] ?? 0))
    .find((difference) => difference !== 0);
  return (lead ?? 0) <= 0 ? [a, b] : [b, a];
}

/** An end that is shut is blamed, and one that only lost its carrier is blamed when no end is shut. */
export function downFaults(topology: Topology, port: Port, far?: Port): Fault[] {
  if (port.up && far?.up !== false) return [];
  const others = far
    ? [far]
    : topology.tentatively(
        () => topology.farEnds(port),
        () => port.shut,
      );
  const ends = [port, ...(others.length === 1 ? others : [])].sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
  const shut = ends.filter((end) => end.shut);
  const dark = ends.filter((end) => !end.up && !end.shut);
  const lost = dark.map((end) => step(end.quote("carrier"), "no_carrier", { port: end.name }));
  return (shut.length > 0 ? shut : dark.slice(0, 1)).map((end) => ({
    id: `down ${placeOf(end)}`,
    kind: "interface_down",
    device: end.device,
    port: end.name,
    values: {},
    ...(!end.shut && { phrase: "no_carrier" }),
    steps: end.shut ? [...lost, step(end.quote("admin"), "shut", { port: end.name })] : lost,
  }));
}

const mtuStep = (port: Port) => step(port.quote("mtu"), "mtu", { port: port.name, mtu: port.mtu });
const inUse = (topology: Topology) =>
  topology.ports.filter((port) => !port.loopback && port.up && port.addresses.length + port.linkLocal.length > 0);

function mtuFault(odd: Port, usual: Port, phrase: string): Fault {
  const values = { mtu: odd.mtu, usual: usual.mtu, far: placeOf(usual) };
  const place = { id: `mtu ${placeOf(odd)}`, device: odd.device, port: odd.name };
  return { ...place, kind: "mtu_mismatch", phrase, values, steps: [mtuStep(usual), mtuStep(odd)] };
}

export function mtuFaults(topology: Topology, a: Port, b: Port): Fault[] {
  if (a.mtu === b.mtu || !a.up || !b.up) return [];
  const others = inUse(topology).filter((port) => port !== a && port !== b);
  const links = others.filter((port) => !topology.isLan(port));
  const [odd, usual] = oddEnd(a, b, ({ mtu, device }) => [
    links.filter((port) => port.mtu === mtu).length,
    others.filter((port) => port.mtu === mtu && port.device === device).length,
    Number(mtu === ETHERNET_MTU),
    mtu,
  ]);
  return [mtuFault(odd, usual, "mtu_mismatch")];
}

/** A host's MTU cannot be read, so a LAN's port is held against the rest of the network. */
export function narrowLan(topology: Topology, port: Port): Fault[] {
  if (!port.up || !topology.isLan(port)) return [];
  const others = inUse(topology).filter((other) => other !== port);
  const [least] = others.filter(({ mtu }) => mtu >= ETHERNET_MTU).sort((a, b) => a.mtu - b.mtu);
  const isAlone = !others.some(({ mtu }) => mtu === port.mtu);
  return least && isAlone && port.mtu < least.mtu ? [mtuFault(port, least, "narrow_lan")] : [];
}

export function errorFaults(topology: Topology, port: Port): Fault[] {
  const counted = topology.known(port.device)?.errors?.filter((errors) => errors.port === port.name) ?? [];
  return counted.map(({ quote }) => ({
    id: `errors ${placeOf(port)}`,
    kind: "interface_errors",
    device: port.device,
    port: port.name,
    values: { count: quote.output },
    steps: [step(quote, "errors", { port: port.name })],
  }));
}
