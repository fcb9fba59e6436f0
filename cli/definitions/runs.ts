import { EXPORT_FORMATS } from "../../schemas/common/export-formats.js";
import type { Definition } from "./definition.js";
import { flag, OUT_OPTION, OUTPUT_OPTIONS, RUN_ARGUMENT, RUN_OPTIONS, text } from "./options.js";

const COMMON = { ...OUT_OPTION, ...OUTPUT_OPTIONS };

export const AUDIT = {
  usage: "audit <run>",
  describe: "Check a run's folder or zip, with no network and no model",
  positionals: { run: RUN_ARGUMENT },
  options: {
    key: text("The Ed25519 public key that must have signed the run"),
    sample: text("Print this many judgements in context, for a person to read"),
    ...COMMON,
  },
} satisfies Definition;

export const REPLAY = {
  usage: "replay <run>",
  describe: "Make a run's files again from its journal, and compare them",
  positionals: { run: RUN_ARGUMENT },
  options: COMMON,
} satisfies Definition;

export const RUNS = { usage: "runs", describe: "List the runs, newest first", options: COMMON } satisfies Definition;

export const RUNS_EXPORT = {
  usage: "export [ids..]",
  describe: "Write the folders of runs that are kept in the database",
  positionals: { ids: { type: "string", array: true, describe: "Task ids" } },
  options: { all: flag("Export every finished run") },
} satisfies Definition;

export const DIFF = {
  usage: "diff <earlier> <later>",
  describe: "Show how the answer, sources and claims changed between two runs",
  positionals: { earlier: RUN_ARGUMENT, later: RUN_ARGUMENT },
  options: {
    lang: text("The language to write in (default: the later run's)"),
    "no-models": flag("Match claims by their words alone"),
    ...COMMON,
  },
} satisfies Definition;

export const REVIEW = {
  usage: "review <run>",
  describe: "Apply a person's corrections, and write a new run",
  positionals: { run: RUN_ARGUMENT },
  options: {
    changes: { ...text("The corrections: a YAML, JSON, JSON Lines or CSV file"), demandOption: true },
    "task-id": text("Names the new run's folder (default: ID-review-1)"),
    sign: RUN_OPTIONS.sign,
    ...COMMON,
  },
} satisfies Definition;

export const EXPORT = {
  usage: "export <run>",
  describe: "Export a run as Word, PDF, a zip, CSV or CSL-JSON",
  positionals: { run: RUN_ARGUMENT },
  options: {
    format: {
      choices: EXPORT_FORMATS,
      demandOption: true,
      describe: "The report as docx or pdf, the whole folder as zip, the claims as csv, or the sources as csl",
    },
    output: text("A new file to write (default: ID.FORMAT, or standard output for csv and csl)"),
    ...COMMON,
  },
} satisfies Definition;
