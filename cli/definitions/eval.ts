import type { Argv, InferredOptionTypes } from "yargs";
import { LIBRARY_OPTIONS, RANKING_OPTIONS } from "./library.js";
import { MODEL_OPTIONS, OUTPUT_OPTIONS, text, texts } from "./options.js";

const EVAL_RETRIEVAL_OPTIONS = {
  split: text("Which qrels of a BEIR folder (default: test)"),
  "min-accuracy": { type: "number", requiresArg: true, describe: "Exit 3 if accuracy is lower" } as const,
  ...RANKING_OPTIONS,
  ...LIBRARY_OPTIONS,
};
export type EvalRetrievalFlags = Partial<InferredOptionTypes<typeof EVAL_RETRIEVAL_OPTIONS>>;

const EVAL_ANSWERS_OPTIONS = {
  source: { ...texts("A file, folder or library:NAME to answer from"), demandOption: true } as const,
  with: { ...text("The workflow that answers (default: research)"), choices: ["research", "ask"] } as const,
  limit: { type: "number", requiresArg: true, describe: "Take only the first N questions" } as const,
  runs: text("Keep the runs in this folder, each under its question's id"),
  ...MODEL_OPTIONS,
  ...OUTPUT_OPTIONS,
};
export type EvalAnswersFlags = InferredOptionTypes<typeof EVAL_ANSWERS_OPTIONS> & { questions: string };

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
      .command(
        "answers <questions>",
        "Answer questions whose right answers are known",
        (command) =>
          command
            .positional("questions", { type: "string", demandOption: true, describe: "A JSON Lines file" })
            .options(EVAL_ANSWERS_OPTIONS),
        async (flags) => {
          process.exitCode = await (await import("../commands/eval-answers.js")).evalAnswers(flags, signal);
        },
      )
      .demandCommand(1, "Say what to measure: research eval stance FILE, retrieval DATASET or answers QUESTIONS"),
  );
}
