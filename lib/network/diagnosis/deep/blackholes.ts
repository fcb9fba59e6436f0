import { type Fault, step } from "./fault.js";
import type { Route, Router } from "./model.js";

export function blackhole({ name: device, config }: Router, route: Route): Fault {
  const { prefix, protocol } = route;
  const line = config.statics.find(
    (entry) => entry.prefix === prefix && /^(null0|blackhole|reject)$/i.test(entry.via[0] ?? ""),
  )?.line;
  const values = { prefix, protocol, line: line?.output };
  const steps = [
    step(route.quote("prefix"), "best_route", values),
    step(route.quote("discard"), "discards", values),
    ...(line ? [step(line, "discard_line", values)] : []),
  ];
  return { id: `blackhole ${device} ${prefix}`, kind: "blackhole", device, values, steps };
}

/** A discard route that is there so that a summary can be announced. */
export const isAggregate = ({ config }: Router, { prefix, protocol }: Route) =>
  protocol === "bgp" ||
  protocol === "ospf" ||
  !!config.bgp?.aggregates.includes(prefix) ||
  !!config.bgp?.originations.some((from) => from.prefix === prefix);
