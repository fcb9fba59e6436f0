import { expect, test } from "vitest";
import { cell, content, object, openDocument, p, row, span, style } from "./open-document-file.js";
import { readFile, textOf } from "./read-file.js";

const box = (text, attributes = "") =>
  `<draw:frame ${attributes}><draw:text-box>${p(text)}</draw:text-box></draw:frame>`;
const at = (top) => `svg:x="1cm" svg:y="${top}cm" svg:width="9cm" svg:height="1cm"`;
const page = (shapes, attributes = "") => `<draw:page draw:master-page-name="M" ${attributes}>${shapes}</draw:page>`;
const odp = (body, options = {}) => openDocument("presentation", body, options);
const lines = async (body, options = {}) => (await textOf("a.odp", odp(body, options))).split(/\n+/);

test("each slide keeps its number, and what is left out is told", async () => {
  const automatic = `<style:style style:name="H" style:family="drawing-page"><style:drawing-page-properties presentation:visibility="hidden"/></style:style>`;
  const unseen = `${box("Layered", 'draw:layer="Off"')}<office:annotation>${p("Sure?")}</office:annotation>`;
  const body =
    page(box("One")) +
    page(box("Secret"), 'draw:style-name="H"') +
    page("<draw:frame><draw:image/></draw:frame>") +
    page(box("Four") + unseen);
  const masters = '<draw:layer-set><draw:layer draw:name="Off" draw:display="none"/></draw:layer-set>';
  const { documents, notices } = await readFile("a.odp", odp(body, { automatic, masters }));
  expect(documents[0].text).toBe("One\n\nFour\n");
  expect(documents[0].places.map(({ slide, starts }) => [slide, ...starts])).toEqual([
    [1, 0],
    [2, 5],
    [3, 5],
    [4, 5],
  ]);
  expect(notices).toEqual([
    "a.odp: Slide 2 is hidden and left out.",
    "a.odp: Slide 3 is only pictures, apart from any title, and text in pictures is not read.",
    "a.odp: 1 shape with text, hidden or off the slide, was left out.",
    "a.odp: 1 reviewer's comment was left out.",
  ]);
});

test("a slide is read from its title down, and ends with its notes", async () => {
  const shapes = `${box("Last", at(9))}<draw:g>${box("Second", at(5))}<draw:custom-shape ${at(3)}>${p("First")}</draw:custom-shape></draw:g>
    ${box("Rail", 'presentation:class="title"')}${box("Page <text:page-number>1</text:page-number>")}
    <presentation:notes><draw:page-thumbnail/>${box("Pause.", 'presentation:class="notes"')}</presentation:notes>`;
  expect(await lines(page(shapes))).toEqual(["# Rail", "First", "Second", "Last", "Notes: Pause."]);
});

test("a master gives its drawn text and a footer once, and no prompts", async () => {
  const masters = `<style:master-page style:name="M">${box("Click to edit", 'presentation:class="title"')}${box("Unaudited")}</style:master-page>`;
  const slides = ["One", "Two"].map((text) => page(box(text), 'presentation:use-footer-name="F"')).join("");
  const footer = '<presentation:footer-decl presentation:name="F">Acme</presentation:footer-decl>';
  expect(await lines(footer + slides, { masters })).toEqual(["One", "Unaudited", "Acme", "Two"]);
});

test("text takes its look from its shape's style too", async () => {
  const struck = 'style:text-line-through-style="solid"';
  const styles =
    style("Void", struck, { family: "graphic" }) + style("Struck", struck) + style("Greek", 'fo:font-family="Symbol"');
  const shapes = box("No dogs", 'draw:style-name="Void"') + box(`${span("30", "Struck")}60 ${span("m", "Greek")}g`);
  expect(await lines(page(shapes), { styles })).toEqual(["60 µg"]);
});

test("a table's styled first row is its header, and its picture is not another shape", async () => {
  const table = `<table:table table:use-first-row-styles="true">${row(cell("Port"), cell("Owner"))}${row(cell("North"), cell("City"))}</table:table>`;
  const { documents, notices } = await readFile("a.odp", odp(page(`<draw:frame>${table}<draw:image/></draw:frame>`)));
  expect([documents[0].text, notices]).toEqual(["Port: North; Owner: City\n", []]);
});

test("an embedded text keeps its footnotes", async () => {
  const text = p(`Due<text:note><text:note-body>${p("In May.")}</text:note-body></text:note>`);
  const parts = { "T/content.xml": content("text", text) };
  expect(await lines(page(object("T")), { parts })).toEqual(["Due[^1]", "[^1]: In May."]);
});

test("white text is left out only of a white slide that has nothing but text", async () => {
  const automatic = `${style("W", 'fo:color="#ffffff"')}<style:style style:name="Dark" style:family="drawing-page">
    <style:drawing-page-properties draw:fill="solid" draw:fill-color="#000080"/></style:style>`;
  const white = (text) => box(`A${span(text, "W")}B`);
  const body = page(white("x")) + page(white("y"), 'draw:style-name="Dark"') + page(`<draw:rect/>${white("z")}`);
  expect(await lines(body, { automatic, masters: '<style:master-page style:name="M"/>' })).toEqual([
    "A B",
    "AyB",
    "AzB",
  ]);
});
