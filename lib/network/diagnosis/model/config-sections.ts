import type { Layer } from "../../../../schemas/network/diagnosis.js";
import { sectionsOf } from "../leads.js";

/** However it is abbreviated: running-config, startup-config, configuration or tech-support. */
export const showsConfiguration = (command: string) => /^\s*\S+\s+(?:ru|star|conf|tec)/i.test(command);

/** The top-level blocks of a configuration that belong to a layer. Accounts, SNMP and the like belong to none. */
export function relevantSections(configuration: string, layer: Layer): string {
  return configuration
    .split(/^(?=[^\s}])/m)
    .filter((block) => sectionsOf(layer).some((start) => block.replace(/^set /, "").startsWith(start)))
    .join("");
}
