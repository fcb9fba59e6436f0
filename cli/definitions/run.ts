import type { Argv } from "yargs";
import { RUN_OPTIONS } from "./options.js";

export function addRunCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "$0",
    "Research a goal and write a report that can be audited",
    (command) =>
      command
        .options(RUN_OPTIONS)
        .demandOption("goal")
        .example('$0 --goal "Do heat pumps cut bills?" --source notes/', ""),
    async (flags) => {
      process.exitCode = await (await import("../commands/run.js")).run(flags, signal);
    },
  );
}
