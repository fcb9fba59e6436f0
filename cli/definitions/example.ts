import type { Argv } from "yargs";
import { OUTPUT_OPTIONS } from "./options.js";

export function addExampleCommand(cli: Argv): void {
  cli.command(
    "example [folder]",
    "Copy the examples into a folder, and say how to run one",
    (command) =>
      command
        .positional("folder", { type: "string", default: "examples", describe: "A new or empty folder" })
        .options(OUTPUT_OPTIONS),
    async (flags) => (await import("../commands/example.js")).example(flags),
  );
}
