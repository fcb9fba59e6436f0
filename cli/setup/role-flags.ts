import { ResearchError } from "../../lib/platform/errors.js";
import { ENGINE_NAMES, ROLES } from "../../schemas/settings/engines.js";
import { oneOf } from "../definitions/options.js";

/** A model's id can have colons of its own. */
const CHOICE = /^([^=]+)=([^:]+)(?::(.+))?$/;

/** The `roles` setting that each `--role plan,write=ENGINE[:MODEL]` stands for. */
export function rolesOfFlags(given: readonly string[] | undefined) {
  if (!given) return undefined;
  const chosen = given.flatMap((text) => {
    const [, names, engine, model] = CHOICE.exec(text.trim()) ?? [];
    if (!names || !engine)
      throw new ResearchError("usage", `--role ${text} does not name a role and its engine.`, {
        hint: `Write ROLE=ENGINE or ROLE=ENGINE:MODEL. A role is ${oneOf(ROLES)}, and an engine ${oneOf(ENGINE_NAMES)}.`,
      });
    const choice = { engine: engine.trim().toLowerCase(), ...(model && { model: model.trim() }) };
    return names.split(",").map((name) => [name.trim().toLowerCase(), choice] as const);
  });
  return Object.fromEntries(chosen);
}
