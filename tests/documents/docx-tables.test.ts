import { expect, it } from "vitest";
import { line, linesOf, paragraph, run, set, style, styles } from "./word-files.js";

const cell = (text, properties = "") =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${text.startsWith("<") ? text : line(text)}</w:tc>`;
const cells = (...texts) => texts.map((text) => cell(text)).join("");
const row = (content, properties = "") => `<w:tr><w:trPr>${properties}</w:trPr>${content}</w:tr>`;
const table = (rows, properties = "") => `<w:tbl><w:tblPr>${properties}</w:tblPr>${rows.join("")}</w:tbl>`;
const HEAD = row(cells("Port", "Ebb", "Flow"), "<w:tblHeader/>");
const [START, GO_ON] = [set("vMerge", "restart"), "<w:vMerge/>"];

it("gives each value the merged headers above it", async () => {
  const rows = [
    row(cell("Port", START) + cell("Depth", set("gridSpan", 2))),
    row(cell("", GO_ON) + cells("Ebb", "Flow")),
    row(cell("North", START) + cells("2", "5")),
    row(cell("unseen", GO_ON) + cells("3", "6")),
  ];
  expect(await linesOf(table(rows))).toEqual([
    "Port: North; Depth / Ebb: 2; Depth / Flow: 5",
    "Port: North; Depth / Ebb: 3; Depth / Flow: 6",
  ]);
});

it.each([
  ["starts late", [row(cells("5"), set("gridBefore", 2))], ["Flow: 5"]],
  ["ends early", [row(cells("North", "2"), set("gridAfter", 1))], ["Port: North; Ebb: 2"]],
  [
    "starts late under a merge",
    [row(cells("North", "2") + cell("5", START)), row(cell("3") + cell("", GO_ON), set("gridBefore", 1))],
    ["Port: North; Ebb: 2; Flow: 5", "Ebb: 3; Flow: 5"],
  ],
  [
    "merges across in the old way",
    [row(cell("All", set("hMerge", "restart")) + cell("", "<w:hMerge/>") + cell("5"))],
    ["Port, Ebb: All; Flow: 5"],
  ],
  ["has a struck value", [row(cells("North", paragraph(run("2", "<w:strike/>")), "5"))], ["Port: North; Flow: 5"]],
  ["has figures on two lines", [row(cells("North", line("2") + line("300")))], ["Port: North; Ebb: 2; 300"]],
  ["has a deleted cell", [row(cell("North") + cell("2", "<w:cellDel/>") + cell("5"))], ["Port: North; Flow: 5"]],
  [
    "follows a deleted row",
    [row(cells("Old", "1", "1"), "<w:del/>"), row(cells("North", "", "5"))],
    ["Port: North; Flow: 5"],
  ],
  [
    "is wrapped in controls",
    [`<w:customXml>${row(`<w:sdt><w:sdtContent>${cell("North")}</w:sdtContent></w:sdt>${cell("2")}`)}</w:customXml>`],
    ["Port: North; Ebb: 2"],
  ],
  [
    "holds a table",
    [row(cells("North", table([row(cells("May", "2")), row(cells("June", "3"))]), "5"))],
    ["Port: North; Ebb: (May; 2) (June; 3); Flow: 5"],
  ],
])("keeps the columns of a row that %s", async (_, rows, lines) => {
  expect(await linesOf(table([HEAD, ...rows]))).toEqual(lines);
});

it("takes a header from the table's style, unless the style marks labels too", async () => {
  const bold = (region) => `<w:tblStylePr w:type="${region}"><w:rPr><w:b/></w:rPr></w:tblStylePr>`;
  const parts = styles(style("Grid", bold("firstRow") + bold("firstCol"), "table"));
  const styled = (look) =>
    table([row(cells("Port", "North")), row(cells("Master", "Ito"))], set("tblStyle", "Grid") + set("tblLook", look));
  expect(await linesOf(styled("0020"), parts)).toEqual(["Port: Master; North: Ito"]);
  expect(await linesOf(styled("00A0"), parts)).toEqual(["Port; North", "Master; Ito"]);
});

it("reads a table that lays out the page as running text", async () => {
  const inner = table([HEAD, row(cells("North", "2", "5"))]);
  expect(await linesOf(table([row(cells("Intro.", inner))]))).toEqual(["Intro.", "Port: North; Ebb: 2; Flow: 5"]);
});

it("keeps a form's boxes with their labels, and takes none for a header", async () => {
  const rows = [row(cells("Alarm", "☐", "Yes", "☒", "No")), row(cells("Exit", "Open", "☒", "Shut", "☐", "Checked"))];
  expect(await linesOf(table(rows))).toEqual(["Alarm; ☐ Yes; ☒ No", "Exit; Open; ☒; Shut; ☐; Checked"]);
});

it("takes no bold row of a form for a header, and keeps a label's colon", async () => {
  const bold = ["Alarm:", "☐", "Fitted", "☒", "None"].map((text) => paragraph(run(text, "<w:b/>")));
  const rows = [row(cells(...bold)), row(cells("Exit:", "☒", "Open", "☐", "Shut"))];
  expect(await linesOf(table(rows))).toEqual(["Alarm: ☐ Fitted; ☒ None", "Exit: ☒ Open; ☐ Shut"]);
});
