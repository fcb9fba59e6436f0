import { rankBy } from "../../lib/lists.js";
import { counted } from "../../lib/text/counted.js";
import type { AskHandler } from "./context.js";

/** Reads the passages themselves. Those that the summary drew on come first, in case not all of them fit. */
export const answer: AskHandler = async ({ engine, asked, writer }, { question, passages, summary, missing }) => {
  if (passages.length === 0) {
    writer.decline();
    return { report: "no passage was found" };
  }
  const noted = new Set(summary.match(/\bP\d+\b/g));
  const ordered = rankBy(passages, ({ id }) => Number(noted.has(id)));
  const ending = await engine.answer({ asked, question, passages: ordered, missing }, writer);
  return { ...ending, report: ending.answered ? counted(writer.citations.length, "citation") : "not in the documents" };
};
