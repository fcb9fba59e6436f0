import { describe, expect, it } from "vitest";
import { readFile, textOf } from "./read-file.js";
import { relationships, xlsx } from "./sheet-files.js";

const DRAWING = `xmlns:xdr="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"`;

async function read(sheets, options) {
  const { documents, notices } = await readFile("b.xlsx", xlsx(sheets, options));
  return { lines: documents[0].text.trimEnd().split("\n\n").slice(1), documents, notices };
}
const shown = async (cell, options) => (await read({ S: [[cell]] }, options)).lines[0];
const merges = (...areas) => `<mergeCells>${areas.map((area) => `<mergeCell ref="${area}"/>`).join("")}</mergeCells>`;

describe("a value is read as it is displayed", () => {
  it.each([
    ["0.0%", 0.064, "6.4%"],
    ["#,##0.00 [$€-407]", 1234.5, "1,234.50 €"],
    [37, -1500, "(1,500)"],
    ["0;[Red]0", -3, "-3"],
    ["000", 7, "007"],
    [0, 0.1 + 0.2, "0.3"],
    [0, 4006381333931, "4006381333931"],
    [14, 45355, "2024-03-04"],
    [22, 45355.5, "2024-03-04 12:00"],
    ["d mmm yyyy", 45355, "4 Mar 2024"],
    ["[h]:mm", 1.5, "36:00"],
  ])("%s of %d", async (format, value, text) => {
    expect(await shown(`<c s="4"><v>${value}</v></c>`, { formats: [format] })).toBe(text);
  });

  it("counts dates from 1904 where the file does", async () => {
    const options = { formats: [14], settings: '<workbookPr date1904="1"/>' };
    expect(await shown('<c s="4"><v>43893</v></c>', options)).toBe("2024-03-04");
    expect(await shown('<c s="4" t="d"><v>2024-03-04T00:00:00</v></c>', options)).toBe("2024-03-04");
  });

  it.each([
    ["<c><f>1+1</f><v>2</v></c>", "2"],
    ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"],
    ['<c t="b"><f>1>2</f><v>0</v></c>', "FALSE"],
    ['<c t="b" s="4"><v>1</v></c>', "☒"],
    ['<c t="str" s="3"><v>m</v></c>', "µ"],
    ['<c t="str"><v>One_x000D_two_x005F_x000D_</v></c>', "One two_x000D_"],
  ])("%s", async (cell, text) => {
    expect(await shown(cell, { styles: '<xf><xfpb:xfComplement xmlns:xfpb="bag"/></xf>' })).toBe(text);
  });

  it.each([
    ["<r><rPr><strike/></rPr><t>30</t></r><r><t>60 days</t></r>", 0, "60 days"],
    ['<r><t>30</t></r><r><rPr><strike val="0"/></rPr><t>60 days</t></r>', 2, "60 days"],
    ['<r><t>50 </t></r><r><rPr><rFont val="Symbol"/></rPr><t>m</t></r><r><t>g</t></r>', 0, "50 µg"],
    ['<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r>', 0, "10^6"],
    ["<t>東京</t><rPh><t>トウキョウ</t></rPh>", 0, "東京"],
    ["<t>Dogs are allowed.</t>", 2, undefined],
  ])("%s in style %d", async (item, style, text) => {
    expect(await shown(`<c t="s" s="${style}"><v>0</v></c>`, { strings: `<si>${item}</si>` })).toBe(text);
  });
});

it("each row has its sheet and cells", async () => {
  const [{ text, places }] = (
    await read({ A: [["Tides"], [], ["", "Port", "Depth"], ["", "N", 4], ["", "S", 5]], B: [["End"]] })
  ).documents;
  expect(text).toBe("# A\n\nTides\n\nPort: N; Depth: 4\n\nPort: S; Depth: 5\n\n# B\n\nEnd\n");
  expect(places).toContainEqual({ sheet: "A", row: 4, columns: ["B", "C"], starts: [12, 31] });
});

it("a merged cell stands for all that it covers, and hides what is under it", async () => {
  const rows = [["Tides"], ["Port", "Depth"], ["", "Ebb", "Flow"], ["N", 2, 5], ["old", "dry"]];
  const { lines } = await read({ S: { rows, after: merges("A1:C1", "A2:A3", "B2:C2", "A4:A5", "B5:C5") } });
  expect(lines).toEqual([
    "Tides",
    "Port: N; Depth / Ebb: 2; Depth / Flow: 5",
    "Port: N; Depth / Ebb, Depth / Flow: dry",
  ]);
});

it("what is hidden is left out with a notice, and shifts nothing", async () => {
  const rows = [
    ["Port", "Cost", "Depth", "Boats"],
    ["N", 9, 4, '<c s="4"><v>1</v></c>'],
    ["X", 9, 9, 9],
    ["S", 9, 5, 2],
  ];
  const before = '<cols><col min="2" max="2" hidden="1"/></cols>';
  const sheets = { S: { rows, before, hiddenRows: [3] }, T: { rows, state: "veryHidden" } };
  const { lines, notices, documents } = await read(sheets, { formats: [";;;"] });
  expect(lines).toEqual(["Port: N; Depth: 4", "Port: S; Depth: 5; Boats: 2"]);
  expect(documents[0].places.at(-1)).toMatchObject({ row: 4, columns: ["A", "D"] });
  expect(notices.join()).toMatch(/1 value.*1 hidden sheet.*1 hidden or filtered row.*1 hidden column/);
});

it.each([
  ["<v/>", ""],
  ["<v>0</v>", '<calcPr fullCalcOnLoad="1"/>'],
])("a formula that was never calculated gives no value: %s", async (value, settings) => {
  const { lines, notices } = await read({ S: [["Total", `<c><f>SUM(C:C)</f>${value}</c>`]] }, { settings });
  expect(lines).toEqual(["Total"]);
  expect(notices).toEqual([expect.stringContaining("1 formula was left out")]);
});

it("notes, tick boxes, text boxes and charts are read, and threads of comments are not", async () => {
  const comment = (cell, author, text) =>
    `<comment ref="${cell}" authorId="${author}"><text><t>${text}</t></text></comment>`;
  const box = (row, state) => `<v:shape><v:textbox><div>Passed<br></div></v:textbox><x:ClientData ObjectType="Checkbox">
    <x:Anchor>2, 3, ${row - 2}, 18, 3, 9, ${row}, 1</x:Anchor>${state}</x:ClientData></v:shape>`;
  const points = (kind, value) => `<c:${kind}Cache><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${kind}Cache>`;
  const parts = {
    "xl/_rels/sheet1.xml.rels": relationships([
      ["comments", "notes.xml"],
      ["vmlDrawing", "a.vml"],
      ["drawing", "d.xml"],
    ]),
    "xl/notes.xml": `<comments><authors><author>Ann</author><author>tc={1}</author></authors>
      <commentList>${comment("B2", 0, "A guess.")}${comment("B3", 1, "Is it?")}</commentList></comments>`,
    "xl/a.vml": `<xml>${box(2, "")}${box(3, "<x:Checked>1</x:Checked>")}</xml>`,
    "xl/d.xml": `<xdr:wsDr ${DRAWING}><xdr:sp><xdr:txBody><a:p><a:r><a:t>Dredged in May.</a:t></a:r></a:p></xdr:txBody></xdr:sp>
      <c:chart r:id="r0"/></xdr:wsDr>`,
    "xl/_rels/d.xml.rels": relationships([["chart", "c.xml"]]),
    "xl/c.xml": `<c:chartSpace ${DRAWING}><c:chart><c:plotArea><c:barChart><c:ser><c:tx><c:v>Silt</c:v></c:tx>
      <c:cat>${points("str", "N")}</c:cat><c:val>${points("num", 7)}</c:val></c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>`,
  };
  const { lines, notices } = await read(
    {
      S: [
        ["Port", "Depth", "Test"],
        ["N", 4],
        ["S", 5],
      ],
    },
    { parts },
  );
  expect(lines).toEqual([
    "Port: N; Depth: 4[^1]; Test: ☐ Passed",
    "Port: S; Depth: 5; Test: ☒ Passed",
    "Dredged in May.",
    "N; Silt: 7",
    "[^1]: A guess.",
  ]);
  expect(notices).toEqual(["b.xlsx: 1 reviewer's comment was left out."]);
});

it("a sheet of documents' fields is a corpus, whose rows keep their place", async () => {
  const rows = [
    ["id", "Date", "Text"],
    ["a", '<c s="4"><v>45355</v></c>', "It floods."],
  ];
  expect((await read({ S: rows }, { formats: ["dd/mm/yy"] })).documents).toMatchObject([
    { id: "a", publishedAt: "2024-03-04", text: "It floods.\n", places: [{ sheet: "S", row: 2, columns: ["C", "C"] }] },
  ]);
});

it("a damaged sheet costs no other", async () => {
  const { lines, notices } = await read({ A: [["<c><v>1</c>"]], B: [["Sound"]] });
  expect([lines, notices]).toEqual([["Sound"], ["b.xlsx: 1 damaged sheet was left out."]]);
  await expect(read({ A: [["<c><v>1</c>"]] })).rejects.toThrow("damaged");
  await expect(read({ A: [["<c>".repeat(100_000)]] })).rejects.toThrow("nested too deeply");
});

it("a sheet may give its elements a prefix, and skip cells", async () => {
  const sheet = `<x:worksheet xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"><x:sheetData>
    <x:row><x:c r="XFD9"><x:v>4</x:v></x:c></x:row></x:sheetData></x:worksheet>`;
  expect(await textOf("b.xlsm", xlsx({ S: [] }, { parts: { "xl/sheet1.xml": sheet } }))).toBe("# S\n\n4");
});
