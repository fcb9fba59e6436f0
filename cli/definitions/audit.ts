import type { Argv } from "yargs";
import { OUT_OPTION, OUTPUT_OPTIONS, RUN_ARGUMENT, text } from "./options.js";

const AUDIT_OPTIONS = {
  key: text("The Ed25519 public key that must have signed the run"),
  sample: text("Print this many judgements in context, for a person to read"),
};

export function addAuditCommands(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "audit <run>",
    "Check a run's folder, with no network and no model",
    (command) =>
      command.positional("run", RUN_ARGUMENT).options({ ...AUDIT_OPTIONS, ...OUT_OPTION, ...OUTPUT_OPTIONS }),
    async (flags) => {
      process.exitCode = await (await import("../commands/audit.js")).audit(flags);
    },
  );
  cli.command(
    "replay <run>",
    "Make a run's files again from its journal, and compare them",
    (command) => command.positional("run", RUN_ARGUMENT).options({ ...OUT_OPTION, ...OUTPUT_OPTIONS }),
    async (flags) => {
      process.exitCode = await (await import("../commands/replay.js")).replay(flags, signal);
    },
  );
}
