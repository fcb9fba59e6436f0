import type { Argv } from "yargs";
import { NET_RUN_OPTIONS } from "./net-options.js";

export function addInspectCommand(group: Argv, signal: AbortSignal): void {
  group.command(
    "inspect <profile>",
    "Check devices against a profile; a violation exits 3",
    (command) =>
      command
        .positional("profile", {
          type: "string",
          demandOption: true,
          describe: "A YAML file, or daily_core_check, bgp_peer_audit, interface_health or intent_based_audit",
        })
        .options(NET_RUN_OPTIONS)
        .example("$0 net inspect bgp_peer_audit --suzieq examples/network/snapshot", ""),
    async (flags) => {
      process.exitCode = await (await import("../commands/net-inspect.js")).inspectCommand(flags, signal);
    },
  );
}
