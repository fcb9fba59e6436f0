import { describe, expect, it } from "vitest";
import { textOf } from "./read-file.js";
import { ods, xlsx } from "./sheet-files.js";

const gridOf = (written) => written.split("\n").map((row) => row.split(","));
const htmlCell = (text) => `<td>${text.replace(/^\*(.*)\*$/, "<b>$1</b>")}`;
const FILES = {
  csv: (written) => written.replaceAll("*", ""),
  xlsx: (written) => xlsx({ S: gridOf(written) }),
  ods: (written) => ods({ S: gridOf(written) }),
  html: (written) =>
    `<table>${gridOf(written)
      .map((row) => `<tr>${row.map(htmlCell).join("")}`)
      .join("")}</table>`,
};
const linesOf = async (format, written) =>
  (await textOf(`t.${format}`, FILES[format](written))).replace("# S\n\n", "").replaceAll("\n\n", "|");

const expectLines = async (format, written, lines) =>
  expect(await linesOf(format, written)).toEqual(lines.exec ? expect.stringMatching(lines) : lines);

describe.each(["csv", "xlsx", "ods", "html"])("the header of a table in %s", (format) => {
  it.each([
    ["Port,Depth,Area\n,m,km²\nN,4,5", "Port: N; Depth (m): 4; Area (km²): 5"],
    ["Port,Salt,Cost\nUnit,[g/L],€ million\nN,4,5", "Port: N; Salt (g/L): 4; Cost (€ million): 5"],
    ["Time,Heat\ns,°C\n1,20\n2,21", "Time (s): 1; Heat (°C): 20|Time (s): 2; Heat (°C): 21"],
    ["Port,Depth\n-,m\nN,4", "Port: N; Depth (m): 4"],
    ["Port,Depth,Depth\n,Ebb,Flow\nN,2,5", "Port: N; Depth / Ebb: 2; Depth / Flow: 5"],
    ["Port,Depth,Depth\n,Ebb,Flow\n,m,m\nN,2,5", "Port: N; Depth / Ebb (m): 2; Depth / Flow (m): 5"],
    [",Boats,Boats\nPort,2023,2024\nN,2,5", "Port: N; Boats / 2023: 2; Boats / 2024: 5"],
    ["Port,Depth,Boats\nN,n/a,n/a\nS,4,5", "Port: N; Depth: n/a; Boats: n/a|Port: S; Depth: 4; Boats: 5"],
    ["Port,Depth,Town\nN,dry,Ayr\nS,4,Rye", "Port: N; Depth: dry; Town: Ayr|Port: S; Depth: 4; Town: Rye"],
    ["*Port*,*Depth*\n*All*,*9*\nN,4", "Port: All; Depth: 9|Port: N; Depth: 4"],
    ["Name,Score\nAnn,A\nBo,4\nCy,5", /Ann.*A\|.*Bo/],
    ["Port,Depth,Boats\n,-,-\nN,4,5", "Port: N; Depth: 4; Boats: 5"],
    ["Port,,Boats\nN,x,4\n,,5", "Port: N; x; Boats: 4|Boats: 5"],
    [",2023,2024\nN,4,5", "N; 2023: 4; 2024: 5"],
    ["Ann,1990,Ayr\nBo,1985,Rye", "Ann; 1990; Ayr|Bo; 1985; Rye"],
  ])("%j", (written, lines) => expectLines(format, written, lines));
});

describe.each(["csv", "xlsx", "ods"])("a grid in %s", (format) => {
  it.each([
    [
      ",2023,,2024,\nPort,In,Out,In,Out\nN,1,2,3,4",
      "Port: N; 2023 / In: 1; 2023 / Out: 2; 2024 / In: 3; 2024 / Out: 4",
    ],
    ["Tides\n,Depth,,\nPort,Ebb,Flow,Town\nN,2,5,Ayr", "Tides|Port: N; Depth / Ebb: 2; Depth / Flow: 5; Town: Ayr"],
    ["Name,Address,\n,Street,Town\nAnn,Quay,Ayr", "Name: Ann; Address / Street: Quay; Address / Town: Ayr"],
    ["Made by:,Ann\nPort,Ebb,Flow\nN,2,5", "Made by: Ann|Port: N; Ebb: 2; Flow: 5"],
    [
      "Port,Ebb,Flow\n\nN,2,5\n\nOuter\nS,3,6\n\nA guess",
      "Port: N; Ebb: 2; Flow: 5|Outer|Port: S; Ebb: 3; Flow: 6|A guess",
    ],
    ["Port,Depth\nN,4\n\nBoats\nBoat,Crew\nGull,3", "Port: N; Depth: 4|Boats|Boat: Gull; Crew: 3"],
    ["Port,Depth,,Boat,Crew\nN,4,,Gull,3\n,,,Auk,2", "Port: N; Depth: 4|Boat: Gull; Crew: 3|Boat: Auk; Crew: 2"],
    [
      "Item,Note,,Q1,Q2\nFuel,a,,4,5\nRope,b,,6,7",
      "Item: Fuel; Note: a; Q1: 4; Q2: 5|Item: Rope; Note: b; Q1: 6; Q2: 7",
    ],
    [",,2023,,2024\n*Income*\nFees,,4,,5\nRent,,6,,7", /Income\|Fees; 2023: 4; 2024: 5\|Rent; 2023: 6; 2024: 7$/],
  ])("%j", (written, lines) => expectLines(format, written, lines));
});

describe.each(["xlsx", "ods"])("a sheet in %s", (format) => {
  it.each([
    ["*Firm*,Acme\n*Staff*,20\n*Boats*,4", "Firm: Acme|Staff: 20|Boats: 4"],
    ["Firm,Acme\nStaff,20\nMargin,4%", "Firm; Acme|Staff; 20|Margin; 4%"],
    ["Item,Q1,Q2\nFuel,4,5\n\nTax,20%\nOwner,Ann", "Item: Fuel; Q1: 4; Q2: 5|Tax; 20%|Owner; Ann"],
    ["*Name*,*Town*\nAnn,Ayr\n\n*Boat*,*Flag*\nGull,Malta", "Name: Ann; Town: Ayr|Boat: Gull; Flag: Malta"],
    ["*Port*,*Depth*\nN,4\n*Boat*,*Crew*\nGull,3", "Port: N; Depth: 4|Boat: Gull; Crew: 3"],
    [
      "Name,Town,Role\nAnn,Ayr,Pilot\n\nBoats\nBoat,Flag,Kind\nGull,Malta,Tug",
      "Name: Ann; Town: Ayr; Role: Pilot|Boats|Boat: Gull; Flag: Malta; Kind: Tug",
    ],
    [
      "Name,Town,Role\nDay\nAnn,Ayr,Pilot\n\nNight\nBo,Rye,Cook\nCy,Ayr,Mate",
      /Night\|Name: Bo; Town: Rye; Role: Cook\|Name: Cy/,
    ],
    [
      "*Acme*,,*Invoice*\nAyr,No:,42\n\nItem,Price,Sum\nRope,5,10\n,Tax,2",
      "Acme: Invoice|Ayr; No: 42|Item: Rope; Price: 5; Sum: 10|Tax; Sum: 2",
    ],
    ["Date,Text,Amount\nMay,Rope,4", "Date: May; Text: Rope; Amount: 4"],
  ])("%j", (written, lines) => expectLines(format, written, lines));
});

it("an empty cell of a page's table holds its column, also where it reaches down", async () => {
  const html = "<table><tr><th>A<th>B<th>C<tr><td rowspan=2><td>b<td>c<tr><td><td>d<tr><td>e<td><td><td>f</table>";
  expect(await textOf("t.html", html)).toBe("B: b; C: c\n\nC: d\n\nA: e; f");
});

it.each([
  ["Region,0-14,65+\nNorth,1,300", "Region: North; 0-14: 1; 65+: 300"],
  ["Ann,Start,1 May\nBo,End,30 June", "Ann; Start; 1 May\n\nBo; End; 30 June"],
  ["Leeds,2-1,0-0\nHull,1-1,3-0", "Leeds; 2-1; 0-0\n\nHull; 1-1; 3-0"],
  ["Remark\nIn May, not June.\nLate.", "Remark: In May, not June.\n\nRemark: Late."],
])("finds the columns of %j", async (source, text) => expect(await textOf("a.csv", source)).toBe(text));
