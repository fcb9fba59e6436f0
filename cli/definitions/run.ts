import type { Definition } from "./definition.js";
import { flag, RUN_OPTIONS, text } from "./options.js";

export const RUN = {
  usage: "$0",
  describe: "Research a goal and write a report that can be audited",
  options: {
    ...RUN_OPTIONS,
    goal: { ...RUN_OPTIONS.goal, demandOption: true },
    follow: text("A finished run, by task id or folder: follow up its question, and search its sources too"),
    plan: flag("Print the sub-questions and the estimated cost, as a file to edit and run, and stop"),
  },
  examples: ['$0 --goal "Do heat pumps cut bills?" --source notes/'],
} satisfies Definition;
