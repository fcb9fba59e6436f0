import { customAlphabet } from "nanoid";
import { attempt, ResearchError } from "../platform/errors.js";

const MAX_LENGTH = 80;
const suffix = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 8);

/** The id becomes a folder's name, so it can never be a path. */
export function resolveTaskId(given: string | undefined, today: string): string {
  const id = given === undefined ? `${today}-${suffix()}` : given.replaceAll("{date}", today);
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}._-]*$/u.test(id) && id.length <= MAX_LENGTH && !id.endsWith(".")) return id;
  throw new ResearchError("input-invalid", `${JSON.stringify(given)} cannot be a task id.`, {
    hint: `Use up to ${MAX_LENGTH} letters, digits, dots, hyphens and underscores, starting with a letter or digit. To choose the folder, use --out.`,
  });
}

/** An id with an ending, cut so that it is still an id. */
export const withSuffix = (id: string, ending: string) =>
  id.slice(0, MAX_LENGTH - ending.length).replace(/\p{Surrogate}$/u, "") + ending;

export const isTaskId = (id: string) => attempt(() => resolveTaskId(id, "")) === id;
