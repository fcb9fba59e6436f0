import { expect, it } from "vitest";
import { line, linesOf, paragraph, part, run, set, style, styles } from "./word-files.js";

const level = (index, format, pattern, more = "", start = 1) =>
  `<w:lvl w:ilvl="${index}">${set("start", start)}${set("numFmt", format)}${set("lvlText", pattern)}${more}</w:lvl>`;
const definition = (id, content) => `<w:abstractNum w:abstractNumId="${id}">${content}</w:abstractNum>`;
const list = (id, of, more = "") => `<w:num w:numId="${id}">${set("abstractNumId", of)}${more}</w:num>`;
const numbering = (...all) => ({ "word/numbering.xml": part("numbering", all.join("")) });
const numbered = (id, at = 0) => `<w:numPr>${set("ilvl", at)}${set("numId", id)}</w:numPr>`;
const items = (...places) => places.map(([id, at]) => line("x", numbered(id, at)));
const labelsOf = async (body, parts) => (await linesOf(body, parts)).map((text) => text.replace(/ ?x$/, "")).join(" ");

const CLAUSES = definition(
  0,
  level(0, "decimal", "%1.", "", 4) + level(1, "decimal", "%1.%2") + level(2, "lowerLetter", "(%3)"),
);

it("counts levels, starts them again, and counts one that is skipped", async () => {
  const body = items(...[0, 1, 1, 2, 2, 0, 2, 1].map((at) => [1, at]));
  expect(await labelsOf(body, numbering(CLAUSES, list(1, 0)))).toBe("4. 4.1 4.2 (a) (b) 5. (a) 5.2");
});

it("shares a count among the lists of a definition, until one overrides it", async () => {
  const override = (content) => `<w:lvlOverride w:ilvl="0">${content}</w:lvlOverride>`;
  const lists = [
    list(1, 0),
    list(2, 0),
    list(3, 0, override(set("startOverride", 1))),
    list(4, 0, override(level(0, "upperRoman", "%1)"))),
  ];
  expect(await labelsOf(items([1], [2], [3], [3], [4]), numbering(CLAUSES, ...lists))).toBe("4. 5. 1. 2. III)");
});

it("follows a level that never starts again, and one in legal style", async () => {
  const levels =
    level(0, "upperRoman", "Article %1") + level(1, "decimalZero", "%1.%2", `<w:isLgl/>${set("lvlRestart", 0)}`);
  const body = items([1, 0], [1, 1], [1, 0], [1, 1]);
  expect(await labelsOf(body, numbering(definition(0, levels), list(1, 0)))).toBe("Article I 1.01 Article II 2.02");
});

it("numbers through paragraph styles and list styles", async () => {
  const listed = (id) => `<w:pPr><w:numPr>${set("numId", id)}</w:numPr></w:pPr>`;
  const levels =
    level(0, "decimal", "%1", set("pStyle", "Heading1")) + level(1, "decimal", "%1.%2", set("pStyle", "Clause"));
  const parts = {
    ...numbering(definition(0, levels), definition(1, set("numStyleLink", "Legal")), list(1, 0), list(2, 1)),
    ...styles(
      style("Heading1", listed(1)),
      style("Clause", listed(1)),
      style("Heir", set("basedOn", "Clause")),
      style("Legal", listed(1), "numbering"),
    ),
  };
  const body = [
    line("Term", set("pStyle", "Heading1")),
    line("One.", set("pStyle", "Heir")),
    line("None.", set("pStyle", "Clause") + numbered(0)),
    line("Two.", numbered(2, 1)),
  ];
  expect(await linesOf(body, parts)).toEqual(["# 1 Term", "1.1 One.", "None.", "1.2 Two."]);
});

it("counts a struck clause, but not one that is deleted or hidden", async () => {
  const body = [
    paragraph(run("x", "<w:strike/>"), numbered(1)),
    paragraph(`<w:del>${run("x")}</w:del>`, `${numbered(1)}<w:rPr><w:del/></w:rPr>`),
    paragraph(run("x", "<w:vanish/>"), `${numbered(1)}<w:rPr><w:vanish/></w:rPr>`),
    ...items([1]),
  ];
  expect(await labelsOf(body, numbering(CLAUSES, list(1, 0)))).toBe("5.");
});

it.each([
  ["lowerRoman", 1949, "mcmxlix"],
  ["upperLetter", 28, "BB"],
  ["upperLetter", 2e9, "2000000000"],
  ["ordinal", 12, "12th"],
  ["ordinal", 22, "22nd"],
  ["ordinalText", 3, "Third"],
  ["japaneseCounting", 21, "二十一"],
  ["decimalFullWidth", 12, "１２"],
  ["decimalEnclosedCircle", 2, "②"],
  ["none", 2, ""],
])("writes %s %d as %j", async (format, start, label) => {
  expect(await labelsOf(items([1]), numbering(definition(0, level(0, format, "%1", "", start)), list(1, 0)))).toBe(
    label,
  );
});

it("writes bullets as items, unless they are tick boxes", async () => {
  const wingdings = '<w:rPr><w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/></w:rPr>';
  const levels = ["\uF0A7", "\uF071", "\uF0A8", "\uF0FE"].map((sign, at) => level(at, "bullet", sign, wingdings));
  const parts = numbering(definition(0, levels.join("")), list(1, 0));
  expect(await linesOf(items([1, 0], [1, 1], [1, 2], [1, 3]), parts)).toEqual(["- x\n  - x", "☐ x", "☒ x"]);
});
