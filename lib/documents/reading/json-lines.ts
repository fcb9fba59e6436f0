import { messageOf, ResearchError } from "../../platform/errors.js";
import { withoutCodeFence } from "../../platform/files/code-fence.js";
import { isRecord } from "../../platform/json.js";
import { cleanLine } from "./clean-text.js";

/** `\p{Cc}`, in a form that is searched for several times faster. */
const CONTROL = /[^ -~\xa0-\uffff]/g;

export function withPlainKeys(record: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key.trim().toLowerCase(), value]));
}

/** `place` starts the sentence of a refusal. */
export function parseLine(text: string, place: string): Record<string, unknown> {
  const hint = 'Write one JSON object a line, such as {"text": "…"}, with no array around them and no comma between.';
  if (/^\[\s*(?:\{|$)/.test(text)) {
    throw new ResearchError("source-unreadable", `${place} starts a JSON array, which is not JSON Lines.`, { hint });
  }
  let value: unknown;
  try {
    // JSON forbids raw control characters in a string, but extracted text holds them.
    value = JSON.parse(text.replace(CONTROL, (control) => (/\s/.test(control) ? " " : "")));
  } catch (cause) {
    const message = `${place} is not valid JSON: ${cleanLine(messageOf(cause))}.`;
    throw new ResearchError("source-unreadable", message, { hint, cause });
  }
  if (isRecord(value)) return withPlainKeys(value);
  throw new ResearchError("source-unreadable", `${place} is not a JSON object.`, { hint });
}

/** The lines that are neither blank nor comments. `line` counts from 1. */
export function filledLines(text: string): { line: number; content: string }[] {
  return withoutCodeFence(text)
    .split("\n")
    .flatMap((raw, index) => {
      const content = raw.trim();
      return /^(?:[\s\p{Cc}]*$|\/\/|#)/u.test(content) ? [] : [{ line: index + 1, content }];
    });
}

/** One object a line, its keys trimmed and in lower case. A line that is none refuses the whole. */
export function parseJsonLines(text: string, fileName: string): { line: number; value: Record<string, unknown> }[] {
  return filledLines(text).map(({ line, content }) => ({
    line,
    value: parseLine(content, `${fileName}, line ${line},`),
  }));
}
