import type { InferredOptionTypes, Options } from "yargs";
import { MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, RUN_OPTIONS, text, texts } from "./options.js";

export const NET_OPTIONS = {
  inventory: text("The devices to read live: a YAML file"),
  suzieq: text("Snapshots: a Parquet folder, or the address of SuzieQ's REST API"),
  namespace: texts("Keep snapshots to this namespace"),
  offline: MODEL_OPTIONS.offline,
  ...OUTPUT_OPTIONS,
} satisfies Record<string, Options>;

/** For the commands that write a run folder. */
export const NET_RUN_OPTIONS = {
  ...NET_OPTIONS,
  netbox: text("NetBox's address; its token is NETBOX_TOKEN"),
  syslog: texts("A syslog file"),
  "task-id": RUN_OPTIONS["task-id"],
  lang: text("The report's language: en or zh (default: the request's)"),
  ...OUT_OPTION,
  ...MODEL_OPTIONS,
} satisfies Record<string, Options>;

export type NetFlags = Partial<InferredOptionTypes<typeof NET_RUN_OPTIONS>>;
