import type { Definition } from "./definition.js";
import { LIBRARY, RANKING_OPTIONS } from "./library.js";
import { argument, MODEL_OPTIONS, number, OUTPUT_OPTIONS, ROLE_OPTIONS, text, texts } from "./options.js";

export const EVAL = {
  usage: "eval",
  describe: "Measure a part of the product on labelled data",
  whenAlone: "Say what to measure: research eval stance FILE, retrieval DATASET or answers QUESTIONS",
} satisfies Definition;

export const EVAL_STANCE = {
  usage: "stance <file>",
  describe: "Run the judge over {claim, evidence, label} lines",
  positionals: { file: argument("A JSON Lines or CSV file") },
  options: { ...MODEL_OPTIONS, ...OUTPUT_OPTIONS },
} satisfies Definition;

export const EVAL_RETRIEVAL = {
  usage: "retrieval <dataset>",
  describe: "Search for questions whose right documents are known",
  positionals: { dataset: argument("A BEIR folder, or a JSON file of questions") },
  options: {
    split: text("Which qrels of a BEIR folder (default: test)"),
    "min-accuracy": number("Exit 3 if accuracy is lower"),
    ...RANKING_OPTIONS,
    ...LIBRARY.options,
  },
} satisfies Definition;

export const EVAL_ANSWERS = {
  usage: "answers <questions>",
  describe: "Answer questions whose right answers are known",
  positionals: { questions: argument("A JSON Lines file") },
  options: {
    source: { ...texts("A file, folder or library:NAME to answer from"), demandOption: true },
    with: { ...text("The workflow that answers (default: research)"), choices: ["research", "ask"] as const },
    limit: number("Take only the first N questions"),
    runs: text("Keep the runs in this folder, each under its question's id"),
    ...MODEL_OPTIONS,
    ...ROLE_OPTIONS,
    ...OUTPUT_OPTIONS,
  },
} satisfies Definition;
