import { INPUT_LIMITS } from "../../../schemas/common/input-limits.js";
import { cleanLine } from "../../documents/reading/clean-text.js";
import type { Subtask } from "./engine.js";

const MAX_SUBTASKS = 3;
const MAX_QUERIES_A_SUBTASK = 3;
export const MAX_QUESTION_LENGTH = INPUT_LIMITS.questionCharacters;

export const boundedLine = (text: string) => cleanLine(cleanLine(text).slice(0, MAX_QUESTION_LENGTH));
export const saysSomething = (text: string) => /[\p{L}\p{N}]/u.test(text);

/** The proposed subtasks within the loop's limits, with no query that is empty or has been tried. */
export function usableSubtasks(proposed: readonly Subtask[], tried: readonly string[]): Subtask[] {
  const seen = new Set(tried.map((query) => query.toLowerCase()));
  const isNew = (query: string) => !seen.has(query.toLowerCase()) && !!seen.add(query.toLowerCase());
  return proposed
    .map(({ purpose, queries }) => ({
      purpose: boundedLine(purpose),
      queries: queries.map(boundedLine).filter(saysSomething).filter(isNew).slice(0, MAX_QUERIES_A_SUBTASK),
    }))
    .filter(({ queries }) => queries.length > 0)
    .slice(0, MAX_SUBTASKS);
}

export const queriesOf = (subtasks: readonly Subtask[]) => subtasks.flatMap(({ queries }) => queries);
