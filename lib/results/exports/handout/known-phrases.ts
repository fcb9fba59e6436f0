import type { Say } from "../../../platform/templates/wording.js";
import { asPlainText } from "../../../text/markdown.js";

export const HOLE = "\uE000";

export const literally = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Finds a phrase of the report's wording in plain text, whatever stands in the fields that are named. */
export function phrasePattern(say: Say, key: string, ...fields: string[]): RegExp {
  const phrase = asPlainText(say(key, Object.fromEntries(fields.map((field) => [field, HOLE])))).trim();
  const fixed = phrase.split(HOLE).filter(Boolean);
  // A user's wording may have emptied the phrase, which must not then be found everywhere.
  return fixed.length > 0 ? new RegExp(fixed.map(literally).join(".*?")) : /(?!)/;
}
