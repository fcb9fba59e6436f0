import type { Argv, InferredOptionTypes, Options } from "yargs";
import { NET_RUN_OPTIONS } from "./net-options.js";

const DIAGNOSE_OPTIONS = {
  "no-memory": { type: "boolean", describe: "Do not store the case in the library" },
  ...NET_RUN_OPTIONS,
} satisfies Record<string, Options>;

export type DiagnoseFlags = Partial<InferredOptionTypes<typeof DIAGNOSE_OPTIONS>>;

export function addDiagnoseCommand(group: Argv, signal: AbortSignal): void {
  group.command(
    "diagnose <text..>",
    "Find the cause of a fault, without changing anything",
    (command) =>
      command
        .positional("text", {
          type: "string",
          array: true,
          demandOption: true,
          describe: "The symptom, with a device or an address",
        })
        .options(DIAGNOSE_OPTIONS)
        .example('$0 net diagnose "leaf1 cannot reach 172.20.5.10" --inventory inventory.yaml', ""),
    async (flags) => (await import("../commands/net-diagnose.js")).diagnoseCommand(flags.text.join(" "), flags, signal),
  );
}
