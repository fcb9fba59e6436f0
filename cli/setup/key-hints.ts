import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import { CHAT_ENGINES } from "../../schemas/settings/engines.js";
import { anyRoleUsesChat } from "../../schemas/settings/role-engines.js";
import type { Flags } from "../definitions/options.js";

/** A key that merely happens to be set spends nothing. `gain` is what using it would bring. */
export function unusedKeyHints(
  flags: Pick<Flags, "engine" | "quiet">,
  { settings, env }: Pick<Runtime, "settings" | "env">,
  gain: string,
): string[] {
  if (anyRoleUsesChat(settings) || flags.engine || flags.quiet) return [];
  return Object.entries(CHAT_ENGINES).flatMap(([engine, { service }]) =>
    env[service.keyVariable] ? `${service.keyVariable} is set but not used. Add --engine ${engine} for ${gain}.` : [],
  );
}
