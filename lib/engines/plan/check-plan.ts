import { closest } from "fastest-levenshtein";
import { INPUT_LIMITS } from "../../../schemas/common/input-limits.js";
import { VIEWPOINTS } from "../../../schemas/common/vocabulary.js";
import type { PlannedQuestion, PlannedSearch, ResearchPlan } from "../../../schemas/plan.js";
import { cleanLine } from "../../documents/reading/clean-text.js";
import { ResearchError } from "../../platform/errors.js";
import { isRecord } from "../../platform/json.js";
import { sum } from "../../platform/lists.js";
import { MAX_QUESTION_LENGTH, saysSomething } from "../ask/subtasks.js";

const MOST = { questions: INPUT_LIMITS.subQuestions, searches: INPUT_LIMITS.searches };
const QUOTE = "In YAML, put text that holds a colon or a bracket in quotes.";

const invalid = (message: string, hint: string) => new ResearchError("input-invalid", message, { hint });
/** An emptied list is null in YAML, and so is a dash with nothing after it. */
const listOf = (value: unknown) => [value].flat().filter((item) => item !== undefined && item !== null);

function textOf(value: unknown, what: string): string {
  if (value && typeof value === "object") throw invalid(`${what} must be one piece of text.`, QUOTE);
  const text = cleanLine(String(value ?? ""));
  if (!saysSomething(text)) throw invalid(`${what} is empty.`, "State it in words, or remove it.");
  if (text.length <= MAX_QUESTION_LENGTH) return text;
  throw invalid(`${what} has ${text.length} characters, and the limit is ${MAX_QUESTION_LENGTH}.`, "Shorten it.");
}

function fieldsOf(value: unknown, keys: readonly string[], what: string): Record<string, unknown> {
  if (!isRecord(value))
    throw invalid(`${what} must hold ${keys.join(", ")}.`, "research --plan prints a plan to start from.");
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray === undefined) return value;
  throw invalid(`${what} has no key "${stray.slice(0, 80)}".`, `Did you mean "${closest(stray, [...keys])}"? ${QUOTE}`);
}

/** Its words alone, `VIEWPOINT: words`, or both by name. */
function searchOf(value: unknown, what: string): PlannedSearch {
  if (!isRecord(value)) return { query: textOf(value, what) };
  const [only, ...others] = Object.entries(fieldsOf(value, ["query", "viewpoint", ...VIEWPOINTS], what));
  const [named, query] = only && others.length === 0 && only[0] !== "query" ? only : [value.viewpoint, value.query];
  const viewpoint = VIEWPOINTS.find((known) => known === named);
  if (named !== undefined && !viewpoint)
    throw invalid(`${what} has an unknown viewpoint.`, `Use ${VIEWPOINTS.join(", ")}.`);
  return { query: textOf(query, what), ...(viewpoint && { viewpoint }) };
}

function questionOf(value: unknown, index: number): PlannedQuestion {
  const name = `sub-question ${index + 1}`;
  const given = isRecord(value) ? value : { question: value };
  const { question, claim, searches } = fieldsOf(given, ["question", "claim", "searches"], `The plan's ${name}`);
  return {
    question: textOf(question, `The plan's ${name}`),
    ...(listOf(claim).length > 0 && { claim: textOf(claim, `The claim of ${name}`) }),
    searches: listOf(searches).map((search, at) => searchOf(search, `Search ${at + 1} of ${name}`)),
  };
}

/** A plan as a person wrote it, in the one form that a run records. */
export function checkPlan(value: unknown): ResearchPlan {
  const given = fieldsOf(value, ["subject", "assumptions", "sub_questions"], "The plan");
  const sub_questions = listOf(given.sub_questions).map(questionOf);
  if (sub_questions.length === 0)
    throw invalid("The plan has no sub-question.", 'Give at least one under "sub_questions", or remove "plan".');
  const counts = {
    questions: sub_questions.length,
    searches: sum(sub_questions.map((one) => one.searches?.length ?? 0)),
  };
  for (const kind of ["questions", "searches"] as const)
    if (counts[kind] > MOST[kind])
      throw invalid(`The plan has ${counts[kind]} ${kind}, and the limit is ${MOST[kind]}.`, "Divide it among runs.");
  return {
    ...(listOf(given.subject).length > 0 && { subject: textOf(given.subject, "The plan's subject") }),
    assumptions: listOf(given.assumptions).map((line, at) => textOf(line, `Assumption ${at + 1}`)),
    sub_questions,
  };
}
