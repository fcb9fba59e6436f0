import type { Argv } from "yargs";
import { OUT_OPTION, OUTPUT_OPTIONS, RUN_ARGUMENT } from "./options.js";

export function addExportCommand(cli: Argv): void {
  cli.command(
    "export <run>",
    "Export a run's claims as CSV, or its sources as CSL-JSON",
    (command) =>
      command.positional("run", RUN_ARGUMENT).options({
        format: {
          choices: ["csv", "csl"] as const,
          demandOption: true,
          describe: "Claims as CSV, or sources as CSL-JSON",
        },
        output: { type: "string", requiresArg: true, describe: "A new file to write, instead of standard output" },
        ...OUT_OPTION,
        ...OUTPUT_OPTIONS,
      }),
    async (flags) => {
      process.exitCode = await (await import("../commands/export.js")).exportCommand(flags);
    },
  );
}
