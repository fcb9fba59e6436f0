import { expect, it } from "vitest";
import { readFile } from "./read-file.js";
import { ods, odsCell, odsRow, odsStyle } from "./sheet-files.js";

const STYLES = [
  odsStyle("struck", "text", 'style:text-line-through-style="solid"'),
  odsStyle("gone", "table-cell", 'style:text-line-through-type="double"'),
  odsStyle("symbol", "text", 'fo:font-family="Symbol"'),
  odsStyle("raised", "text", 'style:text-position="33% 58%"'),
  '<number:date-style style:name="N1" number:automatic-order="true"><number:month/></number:date-style>',
  '<style:style style:name="local" style:family="table-cell" style:data-style-name="N1"/>',
  '<style:style style:name="Old" style:family="table"><style:table-properties table:display="false"/></style:style>',
  '<number:number-style style:name="N2"><style:text-properties fo:color="#ff0000"/></number:number-style>',
  '<style:style style:name="red" style:family="table-cell" style:data-style-name="N2"/>',
].join("");
const DATE = 'office:value-type="date" office:date-value="2024-03-04"';
const span = (style, text) => `<text:span text:style-name="${style}">${text}</text:span>`;
const repeated = (kind, count) => `table:number-${kind}-repeated="${count}"`;

async function read(sheets) {
  const { documents, notices } = await readFile("b.ods", ods(sheets, { styles: STYLES }));
  return { lines: documents[0].text.trimEnd().split("\n\n").slice(1), places: documents[0].places, notices };
}

it.each([
  [odsCell("4", 'table:style-name="red" office:value-type="float" office:value="-4"'), "-4"],
  [odsCell("(4)", 'table:style-name="red" office:value-type="float" office:value="-4"'), "(4)"],
  [odsCell("6,4 %", 'office:value-type="percentage" office:value="0.064"'), "6,4 %"],
  ['<table:table-cell office:value-type="percentage" office:value="0.064"/>', "6.4%"],
  [odsCell("03/04/24", `${DATE} table:style-name="local"`), "2024-03-04"],
  [odsCell("4 March 2024", DATE), "4 March 2024"],
  [odsCell(`In ${span("struck", "30")}60<text:s/>days`), "In 60 days"],
  [odsCell(`50 ${span("symbol", "m")}g in 10${span("raised", "6")}`), "50 µg in 10^6"],
  [odsCell("Dogs are allowed.", 'table:style-name="gone"'), undefined],
])("a value is read as it is displayed: %s", async (cell, text) => {
  expect((await read({ S: [[cell]] })).lines[0]).toBe(text);
});

it("repeats keep their places, and empty ones cost nothing", async () => {
  const blank = odsRow([`<table:table-cell ${repeated("columns", 16_384)}/>`], repeated("rows", 1_000_000));
  const rows = [
    blank,
    ["Port", "Ebb", "Flow"],
    odsRow(["N", odsCell("4", repeated("columns", 2))], repeated("rows", 2)),
  ];
  const { lines, places } = await read({ S: [...rows, blank] });
  expect(lines).toEqual(["Port: N; Ebb: 4; Flow: 4", "Port: N; Ebb: 4; Flow: 4"]);
  expect(places[1]).toMatchObject({ row: 1_000_002, columns: ["A", "C"] });
});

it("filled repeats count against the limit on unpacking", async () => {
  const row = odsRow([odsCell("4", repeated("columns", 16_384))], repeated("rows", 1_000_000));
  await expect(read({ S: [row] })).rejects.toThrow("over the limit of 250 MB");
});

it("merged and hidden cells shift nothing", async () => {
  const columns = '<table:table-column/><table:table-column table:visibility="collapse"/>';
  const covered = "<table:covered-table-cell><text:p>old</text:p></table:covered-table-cell>";
  const rows = [
    ["Port", "Cost", "Depth", "Boats"],
    [odsCell("N", 'table:number-rows-spanned="2"'), 9, 4, 1],
    [covered, 9, 5, '<table:table-cell table:formula="of:=1"/>'],
    odsRow(["X", 9, 9, 9], 'table:visibility="filter"'),
  ];
  const { lines, notices } = await read({ Old: [["Gone"]], S: [columns, ...rows] });
  expect(lines).toEqual(["Port: N; Depth: 4; Boats: 1", "Port: N; Depth: 5"]);
  expect(notices.join()).toMatch(/1 hidden sheet.*1 formula.*1 hidden or filtered row.*1 hidden column/);
});

it("notes, tick boxes and text boxes are read", async () => {
  const forms = `<office:forms><form:form>
    <form:checkbox form:id="c" form:label="Passed" form:current-state="checked"/></form:form></office:forms>`;
  const shapes = `<table:shapes><draw:frame><draw:text-box><text:p>Dredged in May.</text:p></draw:text-box></draw:frame></table:shapes>`;
  const noted = odsCell("<office:annotation><text:p>A guess.</text:p></office:annotation><text:p>4</text:p>");
  const rows = [
    ["Port", "Depth", "Test"],
    ["N", noted, odsCell('<draw:control draw:control="c"/>')],
  ];
  expect((await read({ S: [forms, shapes, ...rows] })).lines).toEqual([
    "Port: N; Depth: 4[^1]; Test: ☒ Passed",
    "Dredged in May.",
    "[^1]: A guess.",
  ]);
});
