import { counted } from "../../lib/text/counted.js";
import type { AskHandler } from "./context.js";

/** Folds the round's new passages into the summary. */
export const summarise: AskHandler = async ({ engine }, { question, subtasks, summary, fresh }) => {
  if (fresh.length === 0) return { report: "nothing new to read" };
  const extended = (await engine.summarise({ question, subtasks, summary, passages: fresh })) || summary;
  const notes = extended.split("\n").filter(Boolean).length;
  return { summary: extended, report: notes > 0 ? counted(notes, "note") : "nothing bears on the question" };
};
