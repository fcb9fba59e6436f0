import type { Definition } from "./definition.js";
import { RUN_OPTIONS, runOptionsExcept, text } from "./options.js";

export const VERIFY = {
  usage: "verify",
  describe: "Check given claims, or those of a document, against sources",
  options: {
    // The command has no positional argument, so one flag can take several claims.
    claim: { ...text("A claim to check; give as many as you like"), array: true },
    claims: text('A file of claims: JSON Lines {id?, claim}, CSV or XLSX with a "claim" column, or one a line'),
    document: text("A file whose sentences are checked, against the pages that it cites and the sources"),
    ...runOptionsExcept("length"),
    goal: text("The report's title"),
    focus: text("What you want to decide or learn; it is printed under the title"),
    hypothesis: { ...RUN_OPTIONS.hypothesis, describe: "One more claim to check" },
    "max-time": text("Start on no more claims after this long, such as 10m"),
  },
  examples: [
    '$0 verify --claim "Heat pumps cut bills." --source notes/',
    "$0 verify --document report.md --source notes/",
  ],
} satisfies Definition;
