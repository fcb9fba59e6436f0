import type { Runtime } from "../../runs/runtime.js";
import type { ReadTools } from "../read-tools.js";
import type { Inventory } from "./inventory.js";

type DeviceTools = Pick<ReadTools, "cli_show" | "netconf_get" | "openconfig_schema_search">;

export function openDeviceTools(
  _inventory: Inventory | undefined,
  _runtime: Runtime,
): DeviceTools & { close(): Promise<void> } {
  return { close: async () => {} } as never;
}
