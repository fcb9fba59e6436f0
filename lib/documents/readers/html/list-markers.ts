import { childElements, type Element } from "./nodes.js";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const MAX_ROMAN = 3999;
const TYPES: Partial<Record<string, string>> = {
  a: "lower-alpha",
  A: "upper-alpha",
  i: "lower-roman",
  I: "upper-roman",
  1: "decimal",
};

function roman(count: number): string {
  const [letters, value] = ROMAN.find(([, least]) => least <= count) ?? [];
  return value ? letters + roman(count - value) : "";
}

const letters = (count: number): string =>
  count > 0 ? letters(Math.floor((count - 1) / 26)) + String.fromCharCode(97 + ((count - 1) % 26)) : "";

function numeral(count: number, style: string): string {
  let text = "";
  if (/roman/.test(style) && count <= MAX_ROMAN) text = roman(count);
  if (/alpha|latin/.test(style)) text = letters(count);
  return (/upper/.test(style) ? text.toUpperCase() : text) || String(count);
}

function integer(text = ""): number | undefined {
  const value = Number.parseInt(text, 10);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** Writes each item's number on it as `data-marker`, so that it stays the same when other items are left out. */
export function numberItems(list: Element, listStyleOf: (element: Element) => string | undefined): void {
  const styleOf = (element: Element) => listStyleOf(element) ?? TYPES[element.attribs.type ?? ""];
  const items = childElements(list, "li");
  const step = "reversed" in list.attribs ? -1 : 1;
  let count = integer(list.attribs.start) ?? (step < 0 ? items.length : 1);
  for (const item of items) {
    count = integer(item.attribs.value) ?? count;
    const style = styleOf(item) ?? styleOf(list) ?? (list.name === "ol" ? "decimal" : "disc");
    if (/decimal|roman|alpha|latin/.test(style) || (list.name === "ol" && !/none|disc|circle|square/.test(style)))
      item.attribs["data-marker"] = `${numeral(count, style)}.`;
    count += step;
  }
}
