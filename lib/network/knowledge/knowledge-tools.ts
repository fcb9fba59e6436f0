import type { Runtime } from "../../runs/runtime.js";
import type { ReadTools } from "../read-tools.js";

export function knowledgeTools(_runtime: Runtime): Pick<ReadTools, "kb_search" | "syslog_search"> {
  return {} as never;
}
