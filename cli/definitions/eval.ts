import type { Argv, InferredOptionTypes } from "yargs";
import { LIBRARY_OPTIONS, RANKING_OPTIONS } from "./library.js";
import { MODEL_OPTIONS, OUTPUT_OPTIONS, text } from "./options.js";

const EVAL_RETRIEVAL_OPTIONS = {
  split: text("Which qrels of a BEIR folder (default: test)"),
  "min-accuracy": { type: "number", requiresArg: true, describe: "Exit 3 if accuracy is lower" } as const,
  ...RANKING_OPTIONS,
  ...LIBRARY_OPTIONS,
};
export type EvalRetrievalFlags = Partial<InferredOptionTypes<typeof EVAL_RETRIEVAL_OPTIONS>>;

export function addEvalCommands(cli: Argv, signal: AbortSignal): void {
  cli.command("eval", "Measure a part of the product on labelled data", (group) =>
    group
      .command(
        "stance <file>",
        "Run the judge over {claim, evidence, label} lines",
        (command) =>
          command
            .positional("file", { type: "string", demandOption: true, describe: "A JSON Lines or CSV file" })
            .options({ ...MODEL_OPTIONS, ...OUTPUT_OPTIONS }),
        async (flags) => {
          process.exitCode = await (await import("../commands/eval-stance.js")).evalStance(flags, signal);
        },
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
        async (flags) => {
          process.exitCode = await (await import("../commands/eval-retrieval.js")).evalRetrieval(flags, signal);
        },
      )
      .demandCommand(1, "Say what to measure: research eval stance FILE, or research eval retrieval DATASET"),
  );
}
