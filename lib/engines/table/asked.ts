import { INPUT_LIMITS } from "../../../schemas/common/input-limits.js";
import { cleanLine } from "../../documents/reading/clean-text.js";
import { overLimit, ResearchError } from "../../platform/errors.js";
import { uniqueBy } from "../../platform/lists.js";
import { isSearchService } from "../../retrieval/services/open-web.js";
import type { AskedTable } from "../../runs/run-header.js";

const MOST = { questions: INPUT_LIMITS.columns, cells: INPUT_LIMITS.cells, characters: INPUT_LIMITS.lineCharacters };

const usage = (message: string, hint: string) => new ResearchError("usage", message, { hint });

function checkText(what: string, value: unknown): string {
  const text = typeof value === "string" || typeof value === "number" ? cleanLine(String(value)) : "";
  if (!/[\p{L}\p{N}]/u.test(text))
    throw new ResearchError("input-invalid", `${what} is empty or is not text.`, { hint: "State it in words." });
  if (text.length <= MOST.characters) return text;
  throw overLimit(`${what} has ${text.length} characters`, MOST.characters, "State it in a sentence or two.");
}

const distinct = (noun: string, values: readonly unknown[]) =>
  uniqueBy(
    values.map((value, index) => checkText(`${noun} ${index + 1}`, value)),
    (text) => text.toLowerCase(),
  );

export function checkQuestions(given: readonly unknown[]): string[] {
  const questions = distinct("Question", given);
  if (questions.length === 0)
    throw usage("The table has no question.", 'Give one for each column, as in --question "Who is the supplier?"');
  if (questions.length <= MOST.questions) return questions;
  throw overLimit(`There are ${questions.length} questions`, MOST.questions, "Divide them between several tables.");
}

export function checkEach(given: readonly unknown[]): AskedTable["each"] {
  const names = distinct("Name", given);
  const hint = "Give --each document for a row a document, or --each and the rows' names.";
  if (names.length === 0) throw usage("It is not said what the table's rows are.", hint);
  if (!names.some((name) => /^documents?$/i.test(name))) return names;
  if (names.length > 1) throw usage('"document" was given beside names of rows.', hint);
  return "document";
}

export function assertFits(rows: number, { questions }: Pick<AskedTable, "questions">): void {
  if (rows * questions.length <= MOST.cells) return;
  const hint = "Ask fewer questions, name fewer sources or rows, or keep the documents on a topic with --match.";
  throw overLimit(`The table would have ${rows * questions.length} cells in ${rows} rows`, `${MOST.cells} cells`, hint);
}

/** What the rows are. Those of a table of documents need sources that can be listed. */
export function checkRows(
  given: { each: unknown; match: unknown },
  sources: readonly string[],
): Omit<AskedTable, "questions"> {
  const each = checkEach([given.each ?? []].flat());
  const match = given.match === undefined ? null : checkText("The topic to match", given.match);
  if (match && each !== "document")
    throw usage("--match chooses among documents, and these rows are named.", "Use it with --each document.");
  const service = each === "document" && sources.find(isSearchService);
  if (!service) return { each, match };
  throw new ResearchError("source-unsupported", `${service} can only be searched, so it has no list of documents.`, {
    hint: "Pass files, folders, URLs or library:NAME to --source, or name the rows with --each NAME.",
  });
}
