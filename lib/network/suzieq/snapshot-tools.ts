import type { Runtime } from "../../runs/runtime.js";
import type { ReadTools } from "../read-tools.js";

export function snapshotTools(_runtime: Runtime): Pick<ReadTools, "suzieq_query" | "suzieq_schema_search"> {
  return {} as never;
}
