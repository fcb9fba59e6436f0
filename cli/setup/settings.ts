import { resolveSettings } from "../../lib/platform/settings/resolve-settings.js";
import { configFileLayer, environmentLayer, readEnvironment } from "../../lib/platform/settings/settings-layers.js";
import { Settings } from "../../schemas/settings.js";
import type { Flags } from "../definitions/options.js";
import { rolesOfFlags } from "./role-flags.js";

/** A flag that can be repeated is singular, and its setting is plural. */
const SETTING_OF_FLAG: Record<string, string> = {
  source: "sources",
  constraint: "constraints",
  hypothesis: "hypotheses",
  "include-domain": "include_domains",
  "exclude-domain": "exclude_domains",
};

/** Flags beat variables, which beat the settings file. */
export async function loadSettings(flags: Flags) {
  const env = await readEnvironment(process.cwd(), process.env);
  const named = Object.entries(flags).map(
    ([name, value]) => [SETTING_OF_FLAG[name] ?? name.replaceAll("-", "_"), value] as const,
  );
  const values = Object.fromEntries(named.filter(([key]) => key in Settings.properties));
  return {
    env,
    settings: resolveSettings([
      await configFileLayer(process.cwd()),
      environmentLayer(env),
      { origin: "the command line", values: { ...values, roles: rolesOfFlags(flags.role) } },
    ]),
  };
}
