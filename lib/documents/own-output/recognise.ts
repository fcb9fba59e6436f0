import signs from "./data/signs.json" with { type: "json" };
import { marksNeeded, sieve } from "./sieve.js";

/** What may stand between two words after a change of format: punctuation, markup and line breaks. */
const GAP = "[^0-9A-Za-z\\u3040-\\u9fff]{0,16}";
/** A printout breaks Japanese and Chinese between any two characters. */
const UNSPACED = /[\u3040-\u9fff](?=[\u3040-\u9fff])/g;

/** Fewer lines than this are a quotation. */
const LEAST_LINES = 3;
/** So are a few more in a long text, unless they are of this many kinds. */
const QUOTED = { charactersPerLine: 1500, kinds: 5 };
const JSON_HEAD = 100_000;

const sourceOf = (sign: string) => sign.replaceAll(" ", GAP).replace(UNSPACED, "$&\\s{0,3}");
const compile = (sign: string, flags?: string) => ({
  pattern: new RegExp(sourceOf(sign), flags),
  needed: marksNeeded(sign),
});

/** The fixed phrases of the reports, of every release and language. Each is of one line of a report. */
const LINES = signs.lines.map((sign) => compile(sign, "g"));
/** The shorter outputs. One is there when all the signs of one of its forms are. */
const FORMS = Object.values(signs.forms).flatMap((forms) => forms.map((form) => form.map((sign) => compile(sign))));
const JSON_SIGNS = signs.json.map((sign) => new RegExp(sign));

function isReport(text: string, possible: readonly RegExp[]): boolean {
  const ends = possible
    .filter((sign) => text.search(sign) >= 0)
    .map((sign) => Array.from(text.matchAll(sign), (match) => match.index + match[0].length));
  if (ends.length >= QUOTED.kinds) return true;
  let [lines, lineEnd] = [0, -1];
  for (const end of ends.flat().sort((a, b) => a - b)) {
    if (end <= lineEnd) continue;
    lines++;
    lineEnd = text.indexOf("\n", end - 1) + 1 || text.length;
  }
  return lines >= LEAST_LINES && text.length <= lines * QUOTED.charactersPerLine;
}

export function isOwnJson(text: string): boolean {
  const head = text.slice(0, JSON_HEAD);
  return /^\s*(?:\[\s*)?\{/.test(head) && JSON_SIGNS.some((sign) => sign.test(head));
}

/** Whether this program wrote a text. Only the words decide, since they outlast a new name, a new format and an edit. */
export function isOwnOutput(text: string): boolean {
  const couldMatch = sieve(text);
  const lines = LINES.filter(({ needed }) => couldMatch(needed)).map(({ pattern }) => pattern);
  const forms = FORMS.filter((form) => form.every(({ needed }) => couldMatch(needed)));
  return (
    isOwnJson(text) || isReport(text, lines) || forms.some((form) => form.every(({ pattern }) => pattern.test(text)))
  );
}
