import type { Role } from "../../schemas/settings/roles.js";
import type { Engine } from "./roles/engine.js";

/** One engine made of several. Whoever judges also chooses the quotes to judge, and reads for answers and cells. */
export function engineByRole(engineOf: (role: Role) => Engine): Engine {
  const { reader, judge, extractor } = engineOf("judge");
  return {
    planner: engineOf("plan").planner,
    extractor: { ...engineOf("extract").extractor, quotes: extractor.quotes },
    normaliser: engineOf("normalise").normaliser,
    reader,
    judge,
    writer: engineOf("write").writer,
  };
}
