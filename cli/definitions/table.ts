import type { Definition } from "./definition.js";
import { runOptionsExcept, text } from "./options.js";

export const TABLE = {
  usage: "table",
  describe: "Ask the same questions of each document or subject, and get a table",
  options: {
    // The command has no positional argument, so one flag can take several values.
    question: { ...text("A column's question, in which {} is the row's name; give as many as you like"), array: true },
    questions: text('A file of questions: one a line, or JSON Lines, CSV or XLSX with a "question" column'),
    each: { ...text('"document" for a row a document, or the names of the rows'), array: true },
    match: text("With --each document, keep the documents that bear on this topic"),
    output: text("Write the table to this new file too: .xlsx, .csv or .md"),
    ...runOptionsExcept("previous", "hypothesis", "constraint", "scope", "length"),
    goal: text("The report's title"),
    focus: text("What you want to decide or learn; it is printed under the title"),
    "max-time": text("Start on no more cells after this long, such as 10m"),
  },
  examples: [
    '$0 table --question "Who is the supplier?" --each document --source contracts/',
    '$0 table --question "What does {} cost?" --each Basic Pro --source notes/ --output plans.xlsx',
  ],
} satisfies Definition;
