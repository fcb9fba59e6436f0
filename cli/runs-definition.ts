import type { Argv } from "yargs";
import { OUT_OPTION, OUTPUT_OPTIONS, RUN_ARGUMENT } from "./options.js";

const COMMON = { ...OUT_OPTION, ...OUTPUT_OPTIONS };

export function addRunsCommands(cli: Argv, _signal: AbortSignal): void {
  cli.command(
    "runs",
    "List the runs, newest first",
    (command) => command.options(COMMON),
    async (flags) => {
      process.exitCode = await (await import("./commands/runs.js")).runs(flags);
    },
  );
  cli.command(
    "diff <earlier> <later>",
    "Show which claims changed between two runs, and why",
    (command) => command.positional("earlier", RUN_ARGUMENT).positional("later", RUN_ARGUMENT).options(COMMON),
    async (flags) => {
      process.exitCode = await (await import("./commands/diff.js")).diff(flags);
    },
  );
}
