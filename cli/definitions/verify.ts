import type { Argv, InferredOptionTypes, Options } from "yargs";
import { RUN_OPTIONS, text } from "./options.js";

const VERIFY_OPTIONS = {
  // The command has no positional argument, so one flag can take several claims.
  claim: { ...text("A claim to check; give as many as you like"), array: true },
  claims: text('A file of claims: JSON Lines {id?, claim}, CSV or XLSX with a "claim" column, or one a line'),
  document: text("A file whose sentences are checked, against the pages that it cites and the sources"),
  ...RUN_OPTIONS,
  goal: text("The report's title"),
  focus: text("What you want to decide or learn; it is printed under the title"),
  hypothesis: { ...RUN_OPTIONS.hypothesis, describe: "One more claim to check" },
  "max-time": text("Start on no more claims after this long, such as 10m"),
} satisfies Record<string, Options>;

export type VerifyFlags = Partial<InferredOptionTypes<typeof VERIFY_OPTIONS>>;

export function addVerifyCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "verify",
    "Check given claims, or those of a document, against sources",
    (command) =>
      command
        .options(VERIFY_OPTIONS)
        .example('$0 verify --claim "Heat pumps cut bills." --source notes/', "")
        .example("$0 verify --document report.md --source notes/", ""),
    async (flags) => {
      process.exitCode = await (await import("../commands/verify.js")).verify(flags, signal);
    },
  );
}
