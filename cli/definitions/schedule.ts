import type { Argv, InferredOptionTypes, Options } from "yargs";
import { flag, MODEL_OPTIONS, OUT_OPTION, OUTPUT_OPTIONS, RUN_OPTIONS, text, texts } from "./options.js";

const { scope, constraint, hypothesis, depth, lang, since, until, tier, risk, overview, sign } = RUN_OPTIONS;

const SCHEDULE_OPTIONS = {
  once: { ...flag("Run what is due, wait for it and exit: for cron or a CI timer"), conflicts: ["detach", "remove"] },
  "dry-run": { ...flag("Check the file and show the next ticks"), conflicts: "remove" },
  detach: { ...flag("Store the schedule in the database for workers to keep, and exit"), conflicts: "remove" },
  remove: flag("Take a detached schedule out of the database"),
  concurrency: text("How many jobs run at once (default: the file's, or 2)"),
  source: texts("A source for entries that name none"),
  scope,
  constraint,
  hypothesis,
  depth,
  lang,
  since,
  until,
  tier,
  risk,
  overview,
  sign,
  "include-domain": RUN_OPTIONS["include-domain"],
  "exclude-domain": RUN_OPTIONS["exclude-domain"],
  "max-searches": RUN_OPTIONS["max-searches"],
  "max-tokens": RUN_OPTIONS["max-tokens"],
  "max-cost": RUN_OPTIONS["max-cost"],
  "max-time": RUN_OPTIONS["max-time"],
  ...OUT_OPTION,
  ...MODEL_OPTIONS,
  ...OUTPUT_OPTIONS,
} satisfies Record<string, Options>;

export type ScheduleFlags = Partial<InferredOptionTypes<typeof SCHEDULE_OPTIONS>> & { file: string };

export function addScheduleCommand(cli: Argv, signal: AbortSignal): void {
  cli.command(
    "schedule <file>",
    "Run jobs at the times that a file gives, and report what changed",
    (command) =>
      command
        .positional("file", { type: "string", demandOption: true, describe: "Entries with a name, a cron and a job" })
        .options(SCHEDULE_OPTIONS)
        .example("$0 schedule examples/schedule.yaml --dry-run", "")
        .example("$0 schedule examples/schedule.yaml --once", ""),
    async (flags) => {
      process.exitCode = await (await import("../commands/schedule.js")).schedule(flags, signal);
    },
  );
}
