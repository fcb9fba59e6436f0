import type { Argv } from "yargs";
import { flag, OUT_OPTION, OUTPUT_OPTIONS, RUN_ARGUMENT, RUN_OPTIONS, text } from "./options.js";

const COMMON = { ...OUT_OPTION, ...OUTPUT_OPTIONS };

export function addRunsCommands(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "runs",
    "List the runs, newest first",
    (command) =>
      command.options(COMMON).command(
        "export [ids..]",
        "Write the folders of runs that are kept in the database",
        (inner) =>
          inner
            .positional("ids", { type: "string", array: true, describe: "Task ids" })
            .options({ all: flag("Export every finished run") }),
        async (flags) => {
          process.exitCode = await (await import("../commands/runs-export.js")).runsExport(flags, signal);
        },
      ),
    async (flags) => {
      process.exitCode = await (await import("../commands/runs.js")).runs(flags);
    },
  );
  cli.command(
    "diff <earlier> <later>",
    "Show which claims changed between two runs, and why",
    (command) => command.positional("earlier", RUN_ARGUMENT).positional("later", RUN_ARGUMENT).options(COMMON),
    async (flags) => {
      process.exitCode = await (await import("../commands/diff.js")).diff(flags);
    },
  );
  cli.command(
    "review <run>",
    "Apply a person's corrections, and write a new run",
    (command) =>
      command.positional("run", RUN_ARGUMENT).options({
        changes: { ...text("The corrections: a YAML, JSON, JSON Lines or CSV file"), demandOption: true },
        "task-id": text("Names the new run's folder (default: ID-review-1)"),
        sign: RUN_OPTIONS.sign,
        ...COMMON,
      }),
    async (flags) => {
      process.exitCode = await (await import("../commands/review.js")).review(flags, signal);
    },
  );
}
