import fc from "fast-check";
import { stringify } from "yaml";

export const INHERITED = ["__proto__", "constructor", "toString", "valueOf", "hasOwnProperty"];
export const SYNTAX = [
  ...`\n \t,;|"'\\:#-[]{}<>&*!?%@=/.\r\0\u00A0\u2028\uFEFF`,
  ...["\n\n", "\n  ", "\n- ", ": ", "---\n", "```", "//", "&a ", "*a", "<<: ", "? ", "!!binary ", "!!set ", "sep=;\n"],
  ...["null", "true", "0", "1e999", ".nan", "é", "接", "😀", ...INHERITED],
];

export const textOf = (pieces, maxLength = 12) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((chosen) => chosen.join(""));

/** One of the samples after a few slips: a piece is put in, or a stretch is cut out, doubled or made the end. */
export function mutated(samples, pieces = SYNTAX) {
  const slip = fc.tuple(fc.nat(3), fc.noBias(fc.nat(9999)), fc.nat(30), fc.constantFrom(...pieces));
  const apply = (text, [kind, place, length, piece]) => {
    const at = place % (text.length + 1);
    const [before, stretch, after] = [text.slice(0, at), text.slice(at, at + length), text.slice(at + length)];
    return before + [piece + stretch + after, piece + after, stretch + stretch + after, piece][kind];
  };
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(slip, { minLength: 1, maxLength: 3 }))
    .map(([sample, slips]) => slips.reduce(apply, sample));
}

const ODD_JSON = [
  ...[null, true, 0, -1, 1.5, 1e21, "", " ", "x", ...INHERITED, [], [[]], [null], {}],
  ...INHERITED.flatMap((key) => [{ [key]: { polluted: 1 } }, [{ [key]: 1 }]]),
];
const loop = [];
loop.push(loop);
const knot = {};
knot.ask = knot;
const ODD_YAML = [...ODD_JSON, loop, knot, Number.NaN, Number.POSITIVE_INFINITY];

function placesIn(tree) {
  const inner = tree && typeof tree === "object" ? Object.entries(tree) : [];
  return [[], ...inner.flatMap(([key, value]) => placesIn(value).map((place) => [key, ...place]))];
}

function withValue(tree, [key, ...rest], value) {
  if (key === undefined) return value;
  const inner = withValue(tree[key], rest, value);
  return Array.isArray(tree) ? tree.with(Number(key), inner) : { ...tree, [key]: inner };
}

/** A sound tree with a value of the wrong kind at one place, or there under a key that every object inherits. */
export function misshapen(tree, values = ODD_JSON) {
  const choices = [placesIn(tree), values, [...INHERITED, ...Array(10).fill(undefined)]];
  return fc.noBias(fc.tuple(...choices.map((all) => fc.constantFrom(...all)))).map(([place, value, key]) => {
    const isKeyed = key && /^\D/.test(place.at(-1) ?? "0");
    return withValue(tree, isKeyed ? place.with(-1, key) : place, value);
  });
}

/** YAML can also hold a value within itself. */
export const misshapenYaml = (tree) => misshapen(tree, ODD_YAML).map((changed) => stringify(changed));

const WORDS = ["roof", "claim", "goal", "text", "café", "屋根", "😀", "1,200", "007", "no", "null", ...INHERITED];
const GAPS = [
  " ",
  " ",
  ", ",
  ",",
  "; ",
  ";",
  ": ",
  " | ",
  " # ",
  ' "',
  '" ',
  "'",
  " - ",
  "\\",
  " [",
  "} ",
  " // ",
  " *",
];

/** One line of prose, full of what some format gives a meaning to. */
export const sentence = fc
  .array(fc.tuple(fc.constantFrom(...GAPS), fc.constantFrom(...WORDS)), { minLength: 1, maxLength: 5 })
  .map((rest) => `The ${rest.flat().join("").trim()}.`);

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

/** Turns text into a file's bytes as some editor would. */
export const saving = fc
  .record({
    ending: fc.constantFrom("\n", "\r\n", "\r"),
    last: fc.constantFrom("\n", "", "\n\n"),
    encoding: fc.constantFrom("utf-8", "utf-8 with BOM", "utf-16le", "utf-16be"),
  })
  .map(({ ending, last, encoding }) => {
    const save = (text) => {
      const whole = (text.trimEnd() + last).replaceAll("\n", ending);
      if (encoding.startsWith("utf-8")) return Buffer.from(encoding === "utf-8" ? whole : `\uFEFF${whole}`);
      return encoding === "utf-16le" ? utf16(whole) : utf16(whole).swap16();
    };
    return Object.assign(save, { [fc.toStringMethod]: () => JSON.stringify({ ending, last, encoding }) });
  });

/** Bytes cut into pieces of the given sizes in turn, wherever a character may end. */
export function cut(bytes, sizes) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieces.at(-1).length)
    pieces.push(bytes.subarray(at, at + sizes[pieces.length % sizes.length]));
  return pieces;
}
export const sizes = fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1 });
