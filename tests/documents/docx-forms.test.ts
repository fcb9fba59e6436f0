import { expect, it } from "vitest";
import {
  code,
  fieldMark,
  line,
  linesOf,
  linked,
  paragraph,
  part,
  readWord,
  relationships,
  run,
  set,
} from "./word-files.js";

const control = (properties: string, content: string) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
const box = (state: number, content: string) =>
  control(`<w14:checkbox><w14:checked w14:val="${state}"/></w14:checkbox>`, content);
const formField = (data: string, properties = "") =>
  fieldMark("begin", `<w:ffData>${data}</w:ffData>`, properties) + code("FORM") + fieldMark("end");
const oldBox = (state: string, properties = "") => formField(`<w:checkBox>${state}</w:checkBox>`, properties);
const entries = set("listEntry", "weekly") + set("listEntry", "yearly");

it.each([
  ["☐ Passed ☒ Failed", box(0, run("☐")) + run(" Passed ") + box(1, run("☒")) + run(" Failed")],
  ["☐ No ☒ Yes", box(0, run("○")) + run(" No ") + box(1, run("●")) + run(" Yes")],
  ["Yes", box(1, run("●", "<w:strike/>")) + run(" Yes")],
  ["☒ a ☐ b", oldBox(set("default", 1)) + run(" a ") + oldBox(set("default", 1) + set("checked", 0)) + run(" b")],
  ["☒ a", oldBox(`${set("default", 0)}<w:checked/>`) + oldBox("", "<w:vanish/>") + run(" a")],
  ["yearly", formField(`<w:ddList>${set("result", 1)}${entries}</w:ddList>`)],
  ["weekly", formField(`<w:ddList>${entries}</w:ddList>`)],
  ["Red", control('<w:dropDownList><w:listItem w:displayText="Blue"/></w:dropDownList>', run("Red"))],
])("reads %j from a form", async (text, runs) => {
  expect(await readWord(paragraph(runs))).toMatchObject({ lines: [text], notices: [] });
});

it("leaves a blank for a prompt, but keeps a value that a program typed over it", async () => {
  const unfilled = `<w:showingPlcHdr/><w:placeholder>${set("docPart", "P")}</w:placeholder>`;
  const prompt = `<w:docPart><w:docPartPr>${set("name", "P")}</w:docPartPr><w:docPartBody>${line("30")}</w:docPartBody></w:docPart>`;
  const body = [
    paragraph(run("In ") + control(unfilled, run("30")) + run(" days")),
    control("<w:showingPlcHdr/>", line("Click here to enter text.")),
    control(unfilled, line("45")),
  ];
  const parts = { ...linked(["glossaryDocument", "g.xml"]), "word/g.xml": part("glossaryDocument", prompt) };
  expect(await readWord(body, parts)).toMatchObject({
    lines: ["In ___ days", "45"],
    notices: ["2 form fields are not filled in, and their prompts were left out."],
  });
});

it("shows the data that a control is bound to", async () => {
  const bound = (path, kind, text) =>
    control(`<w:dataBinding w:xpath="/n:lease[1]/n:${path}" w:storeItemID="{a}"/>${kind}`, line(text));
  const body = [
    bound("rent[2]", "<w:text/>", "900"),
    bound("none[1]", "<w:text/>", "Kept"),
    bound("term[1]", '<w:dropDownList><w:listItem w:displayText="A year" w:value="12"/></w:dropDownList>', "A month"),
    bound("from[1]", '<w:date w:fullDate="2024-03-01T00:00:00Z"/>', "1 March 2024"),
    bound("from[1]", '<w:date w:fullDate="2023-01-01T00:00:00Z"/>', "1 January 2023"),
  ];
  const parts = {
    ...linked(["customXml", "item.xml"]),
    "word/item.xml":
      '<lease xmlns="urn:x"><rent>1</rent><rent>1200</rent><term>12</term><from>2024-03-01</from></lease>',
    "word/_rels/item.xml.rels": relationships(["customXmlProps", "id.xml"]),
    "word/id.xml": '<ds:datastoreItem xmlns:ds="urn:y" ds:itemID="{A}"/>',
  };
  expect(await linesOf(body, parts)).toEqual(["1200", "Kept", "A year", "1 March 2024", "2024-03-01"]);
});
