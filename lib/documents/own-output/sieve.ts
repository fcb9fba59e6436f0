import { codeUnitsOf } from "../../text/code-units.js";

// Searching a text for each sign would take longer than reading it. One pass notes its marks, which are its runs of four
// letters and its unspaced characters, and only a sign whose own marks are all there is searched for.

const RUN_LENGTH = 4;
const MARKS = 2 ** 16;
const FIRST_UNSPACED = 0x3040;
const ESCAPE_OR_CLASS = /\\[ux][\da-f]+|\\.|\[(?:\\.|[^\]\\])*\]/gi;
const INNER_GROUP = /\([^()]*\)/g;
const REPEATED = /[^|](?:[?*+]|\{[\d,]+\})+/g;

/** A unit is shifted out after `RUN_LENGTH` more. */
const extend = (mark: number, unit: number) => ((mark << 4) ^ unit) & (MARKS - 1);

function marksIn(literal: string): number[] {
  const runs = Array.from(literal.matchAll(new RegExp(`(?=([A-Za-z]{${RUN_LENGTH}}))`, "g")), ([, run = ""]) => run);
  const unspaced = literal.match(/[\u3040-\u9fff]/g) ?? [];
  return [...runs, ...unspaced].map((run) => codeUnitsOf(run).reduce(extend, 0));
}

/** For each alternative of a pattern, marks that every match of it has. Whatever is not plain text is passed over. */
export function marksNeeded(pattern: string): number[][] {
  let plain = pattern.replace(ESCAPE_OR_CLASS, " ");
  while (plain.search(INNER_GROUP) >= 0) plain = plain.replace(INNER_GROUP, " ");
  return plain.replace(REPEATED, " ").split("|").map(marksIn);
}

const present = new Uint8Array(MARKS);

/** Tells whether a pattern that needs some marks could match the text. It holds until the next text is sieved. */
export function sieve(text: string): (needed: readonly number[][]) => boolean {
  const units = codeUnitsOf(text);
  present.fill(0);
  for (let at = 0, mark = 0; at < units.length; at++) {
    const unit = units[at] as number;
    mark = extend(mark, unit);
    present[unit >= FIRST_UNSPACED ? unit : mark] = 1;
  }
  return couldMatch;
}

const couldMatch = (needed: readonly number[][]) => needed.some((marks) => marks.every((mark) => present[mark] === 1));
