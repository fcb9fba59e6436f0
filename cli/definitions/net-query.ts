import type { Argv } from "yargs";
import { NET_OPTIONS, NET_RUN_OPTIONS } from "./net-options.js";
import { OUT_OPTION, RUN_ARGUMENT, text } from "./options.js";

const DECISION_OPTIONS = { ...NET_OPTIONS, netbox: NET_RUN_OPTIONS.netbox, lang: NET_RUN_OPTIONS.lang, ...OUT_OPTION };
const SHA256 = text("Refuse unless the change has this hash, as it was shown to you");

export function addQueryCommands(group: Argv, signal: AbortSignal): void {
  group.command(
    "query <text>",
    "Ask about a network, or ask for a change, which waits for approval",
    (command) =>
      command
        .positional("text", { type: "string", demandOption: true, describe: 'Such as "show BGP on leaf01"' })
        .options(NET_RUN_OPTIONS),
    async (flags) => {
      process.exitCode = await (await import("../commands/net-query.js")).queryCommand(flags, signal);
    },
  );
  group.command(
    "approve <run>",
    "Apply the change that a query showed, and read it back",
    (command) => command.positional("run", RUN_ARGUMENT).options({ ...DECISION_OPTIONS, sha256: SHA256 }),
    async (flags) => {
      process.exitCode = await (await import("../commands/net-decide.js")).decideCommand("approve", flags, signal);
    },
  );
  group.command(
    "reject <run>",
    "End a waiting change for good",
    (command) => command.positional("run", RUN_ARGUMENT).options(DECISION_OPTIONS),
    async (flags) => {
      process.exitCode = await (await import("../commands/net-decide.js")).decideCommand("reject", flags, signal);
    },
  );
}
