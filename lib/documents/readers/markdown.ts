import { parseDocument } from "yaml";
import { ResearchError } from "../../errors.js";
import { isRecord } from "../../json.js";
import { cleanLine, cleanText } from "../clean-text.js";
import { withPlainKeys } from "../json-lines.js";
import { decodeText } from "../read-text.js";
import { withoutLoops } from "../yaml-loops.js";
import type { InputFile, RawDocument, Reader } from "./reader.js";
import { wholeFile } from "./text.js";

const FENCE = /^---\s*$/;
const CLOSING_FENCE = /^(?:---|\.\.\.)\s*$/;
const KEY = /^\s*["']?([\p{L}_][\p{L}\p{N}_-]*(?: [\p{L}]+)?)["']?\s*:/u;
const HINT = 'Front matter is "key: value" lines between two --- lines. Put a value that holds ": " or "#" in quotes.';

function parseFields(yaml: string, place: (offset: number) => string): Record<string, unknown> {
  // Every value stays text, so that an id such as 007 or 1.10 keeps its digits.
  const parsed = parseDocument(yaml, {
    schema: "failsafe",
    customTags: ["null"],
    prettyErrors: false,
    logLevel: "error",
  });
  const refuse = (offset: number, problem: string) =>
    new ResearchError("source-unreadable", `${place(offset)} is not valid front matter: ${problem}.`, { hint: HINT });
  const [error] = parsed.errors;
  if (error) throw refuse(error.pos[0], cleanLine(error.message));
  let value: unknown;
  try {
    value = withoutLoops(parsed.toJS());
  } catch {
    throw refuse(0, "a value that starts with * names no anchor, or its own, or too many do");
  }
  if (!isRecord(value)) throw refuse(0, "a space must follow the colon");
  return withPlainKeys(value);
}

function splitFrontMatter(file: InputFile, text: string): RawDocument {
  const lines = text.split("\n");
  const open = lines.findIndex((line) => line.trim() !== "");
  const firstEntry = lines.find((line, index) => index > open && !/^\s*(?:#|$)/.test(line));
  // With no key after it, the line of dashes is a horizontal rule.
  if (!FENCE.test(lines[open] ?? "") || !KEY.test(firstEntry ?? "")) return wholeFile(file, text);
  const placeAt = (index: number) => `${file.location}, line ${index + 1}`;
  const close = lines.findIndex((line, index) => index > open && CLOSING_FENCE.test(line));
  if (close < 0) {
    throw new ResearchError("source-unreadable", `${placeAt(open)}: the front matter is never closed.`, { hint: HINT });
  }
  const yaml = lines.slice(open + 1, close).join("\n");
  const fields = parseFields(yaml, (offset) => {
    const index = open + yaml.slice(0, offset).split("\n").length;
    return `${placeAt(index)}: "${cleanLine(lines[index] ?? "").slice(0, 80)}"`;
  });
  const body = lines.slice(close + 1).join("\n");
  const lineOf = (key: string) => lines.findIndex((line) => KEY.exec(line)?.[1]?.toLowerCase() === key);
  return {
    ...wholeFile(file, body.trim() === "" && typeof fields.text === "string" ? fields.text : body),
    fields,
    placeOf: (key) => placeAt(Math.max(open, lineOf(key))),
  };
}

function firstHeading(text: string): string | undefined {
  let inCode = false;
  let previous = "";
  for (const line of text.split("\n")) {
    if (/^ {0,3}(?:```|~~~)/.test(line)) inCode = !inCode;
    const heading = /^=+\s*$/.test(line) ? previous : /^ {0,3}#{1,6}\s(.*)/.exec(line)?.[1];
    if (!inCode && heading?.trim()) return heading.trim().replace(/ #+$/, "");
    previous = line;
  }
  return undefined;
}

export const markdownReader: Reader = {
  extensions: [".md", ".markdown"],
  version: 2,
  async read(file) {
    const raw = splitFrontMatter(file, cleanText(decodeText(file, file.charset)));
    return [{ ...raw, fallbackTitle: firstHeading(raw.text) ?? raw.fallbackTitle }];
  },
};
