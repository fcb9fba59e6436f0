import type { Argv, InferredOptionTypes } from "yargs";
import { MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, text } from "./options.js";

const OPTIONS = {
  host: text("The address to listen on (default: 127.0.0.1)"),
  port: text("The port; 0 takes any that is free (default: 8420)"),
  library: text("The library that is used when a request names none (default: default)"),
  ...OUT_OPTION,
  ...MODEL_OPTIONS,
  ...OUTPUT_OPTIONS,
};
export type ServeFlags = Partial<InferredOptionTypes<typeof OPTIONS>>;

export function addServeCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "serve",
    "Serve the web page and the HTTP API",
    (command) => command.options(OPTIONS),
    async (flags) => {
      process.exitCode = await (await import("../commands/serve.js")).serve(flags, signal);
    },
  );
}
