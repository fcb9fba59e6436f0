import type { Argv } from "yargs";
import { addDiagnoseCommand } from "./net-diagnose.js";
import { addInspectCommand } from "./net-inspect.js";
import { addQueryCommands } from "./net-query.js";
import { addTableCommand } from "./net-table.js";

export function addNetCommands(cli: Argv, signal: AbortSignal): void {
  cli.command("net", "Query, diagnose and inspect a network", (group) => {
    for (const add of [addQueryCommands, addTableCommand, addDiagnoseCommand, addInspectCommand]) add(group, signal);
    return group.demandCommand(1, "Say what to do: research net query, table, diagnose, inspect, approve or reject");
  });
}
