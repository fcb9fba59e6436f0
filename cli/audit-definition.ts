import type { Argv } from "yargs";
import { OUT_OPTION, OUTPUT_OPTIONS, RUN_ARGUMENT } from "./options.js";

export function addAuditCommands(cli: Argv, _signal: AbortSignal): void {
  cli.command(
    "audit <run>",
    "Check a run's folder, with no network and no model",
    (command) => command.positional("run", RUN_ARGUMENT).options({ ...OUT_OPTION, ...OUTPUT_OPTIONS }),
    async (flags) => {
      process.exitCode = await (await import("./commands/audit.js")).audit(flags);
    },
  );
}
