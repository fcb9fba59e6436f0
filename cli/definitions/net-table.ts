import type { Argv, InferredOptionTypes } from "yargs";
import { NET_OPTIONS } from "./net-options.js";
import { text, texts } from "./options.js";

const TABLE_OPTIONS = {
  verb: { ...text("Rows, distinct values or totals (default: show)"), choices: ["show", "unique", "summarize"] },
  filter: texts("FIELD=VALUE, where VALUE may be !x, >n, <=n or ~regex. One field is OR, and fields are AND"),
  columns: texts("A column to show, or * for all"),
  ...NET_OPTIONS,
} as const;

export type TableFlags = Partial<InferredOptionTypes<typeof TABLE_OPTIONS>> & { table: string };

export function addTableCommand(group: Argv, signal: AbortSignal): void {
  group.command(
    "table <table>",
    "Show a table of the latest snapshot",
    (command) =>
      command
        .positional("table", { type: "string", demandOption: true, describe: "Such as bgp, interfaces or routes" })
        .options(TABLE_OPTIONS),
    async (flags) => (await import("../commands/net-table.js")).table(flags, signal),
  );
}
