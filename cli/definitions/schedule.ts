import type { Definition } from "./definition.js";
import {
  argument,
  flag,
  MODEL_OPTIONS,
  OUT_OPTION,
  OUTPUT_OPTIONS,
  ROLE_OPTIONS,
  runOptions,
  text,
  texts,
} from "./options.js";

export const SCHEDULE = {
  usage: "schedule <file>",
  describe: "Run jobs at the times that a file gives, and report what changed",
  positionals: { file: argument("Entries with a name, a cron and a job") },
  options: {
    once: { ...flag("Run what is due, wait for it and exit: for cron or a CI timer"), conflicts: ["detach", "remove"] },
    "dry-run": { ...flag("Check the file and show the next ticks"), conflicts: "remove" },
    detach: { ...flag("Store the schedule in the database for workers to keep, and exit"), conflicts: "remove" },
    remove: flag("Take a detached schedule out of the database"),
    concurrency: text("How many jobs run at once (default: the file's, or 2)"),
    source: texts("A source for entries that name none"),
    ...runOptions("scope", "constraint", "hypothesis", "depth", "lang", "since", "until", "tier", "risk", "overview"),
    ...runOptions("length"),
    ...runOptions("sign", "include-domain", "exclude-domain", "max-searches", "max-tokens", "max-cost", "max-time"),
    ...OUT_OPTION,
    ...MODEL_OPTIONS,
    ...ROLE_OPTIONS,
    ...OUTPUT_OPTIONS,
  },
  examples: ["$0 schedule examples/schedule.yaml --dry-run", "$0 schedule examples/schedule.yaml --once"],
} satisfies Definition;
