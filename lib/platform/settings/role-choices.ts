import { ROLES, usesChat } from "../../../schemas/settings/engines.js";
import { chatEnginesOf, roleUsesChat } from "../../../schemas/settings/role-engines.js";
import type { Settings } from "../../../schemas/settings.js";
import { ResearchError } from "../errors.js";
import { isRecord } from "../json.js";

/** A role's own engine, and the model that goes with it, decide a result and who is sent what. The rest is the machine's. */
export function splitRoles({ roles }: Settings) {
  const chosen = ROLES.flatMap((role) => {
    const { engine, model } = roles[role];
    return engine ? [[role, { engine, ...(model && { model }) }] as const] : [];
  });
  const machine = ROLES.map((role) => {
    const { engine, model: _, ...limits } = roles[role];
    return [role, engine ? limits : roles[role]] as const;
  });
  return {
    chosen: chosen.length > 0 ? Object.fromEntries(chosen) : undefined,
    machine: Object.fromEntries(machine) as Settings["roles"],
  };
}

/** A layer that moves a role to another engine leaves the earlier engine's model behind. */
export function dropMovedModels(earlier: unknown, later: unknown): void {
  if (!isRecord(earlier) || !isRecord(later)) return;
  for (const role of ROLES) {
    const [was, now] = [earlier[role], later[role]];
    if (isRecord(was) && isRecord(now) && was.engine && now.engine && was.engine !== now.engine) delete was.model;
  }
}

export function assertModelHasEngine(settings: Settings): void {
  const engines = chatEnginesOf(settings);
  const unnamed = ROLES.find((role) => roleUsesChat(settings, role) && !settings.roles[role].model);
  if (!settings.model || usesChat(settings.engine) || engines.length < 2 || !unnamed) return;
  throw new ResearchError(
    "settings-invalid",
    `The model ${settings.model} could be meant for ${engines.join(" or ")}.`,
    {
      hint: `Name it in its role, as in --role ${unnamed}=ENGINE:MODEL or roles.${unnamed}.model.`,
    },
  );
}
