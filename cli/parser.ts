import yargs, { type Argv } from "yargs";
import { ResearchError } from "../lib/errors.js";
import { VERSION } from "../lib/package-files.js";
import { askCommand } from "./ask-definition.js";
import { addAuditCommands } from "./audit-definition.js";
import { addBatchCommand } from "./batch-definition.js";
import { doctorCommand } from "./doctor-definition.js";
import { addExportCommands } from "./export-definition.js";
import { EVAL_RETRIEVAL_OPTIONS, libraryCommands } from "./library-definition.js";
import { addMcpCommand } from "./mcp-definition.js";
import { addNetCommands } from "./net-definition.js";
import { MODEL_OPTIONS, OUTPUT_OPTIONS, RUN_OPTIONS } from "./options.js";
import { addRunsCommands } from "./runs-definition.js";
import { addScheduleCommand } from "./schedule-definition.js";
import { addServeCommand } from "./serve-definition.js";
import { addVerifyCommands } from "./verify-definition.js";
import { addWorkerCommand } from "./worker-definition.js";

const HELP_WIDTH = 110;
const COMMANDS = [
  addVerifyCommands,
  addAuditCommands,
  addRunsCommands,
  addExportCommands,
  addBatchCommand,
  addScheduleCommand,
  addWorkerCommand,
  addServeCommand,
  addMcpCommand,
  addNetCommands,
];

const usageError = (message: string) =>
  new ResearchError("usage", message, { hint: "research --help lists the commands and their options." });

/** yargs makes a list of any flag that is repeated, and NaN of a number that is none. */
function checkValues(flags: Record<string, unknown>, options: object): true {
  // Its types say that a check is handed the aliases, but it gets the parser's options.
  const lists = ["_", ...(options as { array: string[] }).array];
  for (const [name, value] of Object.entries(flags)) {
    if (Array.isArray(value) && !lists.includes(name)) throw usageError(`--${name} was given more than once.`);
    if (Number.isNaN(value)) throw usageError(`--${name} must be a number.`);
  }
  return true;
}

/** Each command's code is imported only when it runs, so that --help answers at once. */
export function parser(words: readonly string[], signal: AbortSignal) {
  const finish = (exitCode: number) => {
    process.exitCode = exitCode;
  };
  const cli = yargs(words)
    .scriptName("research")
    .locale("en")
    .parserConfiguration({ "boolean-negation": false, "camel-case-expansion": false, "dot-notation": false })
    .command(
      "$0",
      "Research a goal and write a report that can be audited",
      (command) =>
        command
          .options(RUN_OPTIONS)
          .demandOption("goal")
          .example('$0 --goal "Do heat pumps cut bills?" --source notes/', ""),
      async (flags) => finish(await (await import("./commands/run.js")).run(flags, signal)),
    );
  for (const add of COMMANDS) add(cli as Argv, signal);
  return cli
    .command(askCommand(signal))
    .command("library", "Keep and search a set of documents", (group) => libraryCommands(group, signal, finish))
    .command(doctorCommand(signal))
    .command("eval", "Measure a part of the product on labelled data", (group) =>
      group
        .command(
          "stance <file>",
          "Run the judge over {claim, evidence, label} lines",
          (command) =>
            command
              .positional("file", { type: "string", demandOption: true, describe: "A JSON Lines or CSV file" })
              .options({ ...MODEL_OPTIONS, ...OUTPUT_OPTIONS }),
          async (flags) => finish(await (await import("./commands/eval-stance.js")).evalStance(flags, signal)),
        )
        .command(
          "retrieval <dataset>",
          "Search for questions whose right documents are known",
          (command) =>
            command
              .positional("dataset", {
                type: "string",
                demandOption: true,
                describe: "A BEIR folder, or a JSON file of questions",
              })
              .options(EVAL_RETRIEVAL_OPTIONS),
          async (flags) => finish(await (await import("./commands/eval-retrieval.js")).evalRetrieval(flags, signal)),
        )
        .demandCommand(1, "Say what to measure: research eval stance FILE, or research eval retrieval DATASET"),
    )
    .check(checkValues)
    .strict()
    .version(VERSION)
    .wrap(Math.min(HELP_WIDTH, process.stdout.columns || HELP_WIDTH))
    .exitProcess(false)
    .fail((message, error) => {
      throw message && !(error instanceof ResearchError) ? usageError(message) : error;
    });
}
