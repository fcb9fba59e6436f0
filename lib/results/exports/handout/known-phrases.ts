import type { Say } from "../../../platform/templates/wording.js";
import { asPlainText } from "../../../text/markdown.js";

export const HOLE = "\uE000";

export const literally = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Finds a phrase of the report's wording in plain text, whatever stands in the fields that are named. */
export function phrasePattern(say: Say, key: string, ...fields: string[]): RegExp {
  const holes = Object.fromEntries(fields.map((field) => [field, HOLE]));
  const forms = [holes, ...("count" in holes ? [{ ...holes, count: 1 }] : [])]
    .map((values) => asPlainText(say(key, values)).trim())
    // A phrase that is missing, or that a user's wording has emptied, must not be found everywhere.
    .filter((phrase) => phrase !== key && phrase.replaceAll(HOLE, "").trim() !== "");
  return new RegExp(forms.map((phrase) => literally(phrase).replaceAll(HOLE, ".{0,2000}?")).join("|") || "(?!)");
}
