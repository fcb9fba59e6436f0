import type { Runtime } from "../../runs/runtime.js";
import type { ReadTools } from "../read-tools.js";

export function netboxTools(_runtime: Runtime): Pick<ReadTools, "netbox_api_call"> {
  return {} as never;
}
