import { describe, expect, it } from "vitest";
import { box, lines, pdfFile, rule, text } from "./pdf-files.js";
import { textOf } from "./read-file.js";

const read = (...pages) => textOf("a.pdf", pdfFile(pages));
const row = (y, ...cells) => cells.map((cell, at) => (cell ? text(55 + 100 * at, y, cell) : "")).join("");
const rows = (...all) => all.map((cells, at) => row(215 + 20 * at, ...cells)).join("");

describe("line numbers", () => {
  const PROSE = [
    "The survey of the harbour began in the spring",
    "and found that the wall had sunk by a mean of",
    "8 cm since it was built. The engineers then took",
    "soundings along the whole of the northern quay",
    "and compared them with the charts of the board,",
    "which had been drawn some forty years before",
    "by a firm that has long since gone out of trade",
    "and whose papers were lost in the great flood",
    "that swept through the lower town and the docks",
    "in the autumn of the year that followed the work.",
  ];
  const numbers = (x, first, every = 1, count = PROSE.length) =>
    Array.from({ length: count }, (_, at) =>
      (first + at) % every === 0 ? text(x, 200 + 12 * at, `${first + at}`) : "",
    ).join("");

  it.each([
    ["at the left", numbers(40, 41) + lines(80, 200, ...PROSE)],
    [
      "drawn with each line",
      PROSE.map((line, at) => text(40, 200 + 12 * at, `${at + 1}`) + text(80, 200 + 12 * at, line)).join(""),
    ],
    ["at the right", lines(80, 200, ...PROSE) + numbers(340, 1)],
    ["on every fifth line", lines(80, 200, ...PROSE) + numbers(40, 1, 5)],
    [
      "of two columns",
      numbers(20, 1, 1, 5) +
        lines(45, 200, ...PROSE.slice(0, 5)) +
        numbers(300, 6, 1, 5) +
        lines(325, 200, ...PROSE.slice(5)),
    ],
    [
      "of pleading paper",
      Array.from({ length: 28 }, (_, at) => text(40, 70 + 24 * at, `${at + 1}`)).join("") + lines(80, 200, ...PROSE),
    ],
  ])("%s are left out", async (_, page) => {
    expect(await read(page)).toBe(PROSE.join(" "));
  });

  it("are left out of a last page that has too little prose to tell", async () => {
    const last = numbers(40, 1, 1, 1) + text(80, 200, "Nothing was done.");
    expect(await read(numbers(40, 1) + lines(80, 200, ...PROSE), last)).toBe(`${PROSE.join(" ")}\n\nNothing was done.`);
  });

  it("are not a table's first column, or the numbers of a list", async () => {
    expect(
      await read(
        text(40, 188, "No.", { font: "F2" }) +
          text(80, 188, "Finding", { font: "F2" }) +
          PROSE.map((line, at) => text(40, 200 + 12 * at, `${at + 1}`) + text(80, 200 + 12 * at, line)).join(""),
      ),
    ).toContain("No.: 2");
    const steps = ["Close the valve on the main line.", "Drain the tank into the lower basin.", "Open the hatch."];
    expect(await read(rows(...steps.map((step, at) => [`${at + 1}`, step])))).toContain("2: Drain the tank");
  });
});

describe("a table", () => {
  const HEAD = ["Port", "Ships", "Depth", "Tide"];

  it("keeps each value of sparse rows in its column", async () => {
    expect(await read(rows(HEAD, ["North", "12"], ["", "", "8.5", "2"], ["Inner basin"], ["South", "", "11"]))).toBe(
      "Port: North; Ships: 12\nDepth: 8.5; Tide: 2\nInner basin\nPort: South; Depth: 11",
    );
  });

  it("gives no header to a column that has none", async () => {
    expect(await read(rows(["Port", "", "Depth", "Tide"], ["North", "12", "8.5"], ["South", "7", "", "2"]))).toBe(
      "Port: North; 12; Depth: 8.5\nPort: South; 7; Tide: 2",
    );
  });

  it("is not made one cell by a frame", async () => {
    const frame = box(50, 200, 400, 100, "S") + rule(150, 200, 150, 300) + rule(50, 280, 450, 280);
    const cells = rows(HEAD, ["North", "12", "8.5", "2"], ["South", "7", "11", "3"], ["East", "1", "4", "2"]);
    expect(await read(frame + cells)).toContain("Port: South; Ships: 7; Depth: 11; Tide: 3\n");
  });

  it.each([
    ["", "(a year)", "m"],
    ["Unit", "(a year)", "m"],
  ])("joins a row of units to its headers (%#)", async (...units) => {
    expect(await read(rows(HEAD.slice(0, 3), units, ["North", "12", "8.5"], ["South", "7", "11"]))).toMatch(
      /^Port.*: North; Ships \(a year\): 12; Depth m: 8\.5\n/,
    );
  });

  it("joins the names of groups to the headers under them", async () => {
    const groups = text(203, 195, "2023") + text(403, 195, "2024");
    expect(
      await read(groups + rows(["Port", "Ships", "Tons", "Ships", "Tons"], ["North", "12", "400", "14", "520"])),
    ).toBe("Port: North; 2023 Ships: 12; 2023 Tons: 400; 2024 Ships: 14; 2024 Tons: 520");
  });

  it("keeps a row whole when its cells wrap", async () => {
    const wrapped =
      lines(55, 235, "North quay and", "old basin") +
      lines(155, 235, "Dredged in", "the spring") +
      text(255, 235, "8.5");
    expect(await read(row(215, "Port", "Remark", "Depth") + wrapped + row(267, "South", "Closed", "11"))).toBe(
      "Port: North quay and old basin; Remark: Dredged in the spring; Depth: 8.5\nPort: South; Remark: Closed; Depth: 11",
    );
  });

  it("keeps its rows together under a struck line", async () => {
    const above = lines(55, 170, "Depths are these.", "Ask the pilot.") + rule(55, 179, 112, 179);
    const wrapped = lines(55, 235, "North quay and", "old basin") + text(155, 235, "12") + text(255, 235, "8.5");
    expect(await read(above + row(207, ...HEAD) + wrapped)).toBe(
      "Depths are these.\n\nPort: North quay and old basin; Ships: 12; Depth: 8.5",
    );
  });

  it("is read by rows when it is drawn a column at a time", async () => {
    const columns =
      lines(55, 200, "Port", "North", "South") +
      lines(155, 200, "Ships", "12", "7") +
      lines(255, 200, "Depth", "8.5", "11");
    expect(await read(columns)).toBe("Port: North; Ships: 12; Depth: 8.5\nPort: South; Ships: 7; Depth: 11");
  });

  it("of labels and values side by side has no header", async () => {
    const pairs = (y, ...cells) =>
      cells.map((cell, at) => text(55 + 100 * at, y, cell, { font: at % 2 ? "F1" : "F2" })).join("");
    expect(
      await read(pairs(200, "Owner", "Ada Okafor", "Make", "Jeep") + pairs(214, "Claim", "999", "Trim", "Limited")),
    ).toBe("Owner: Ada Okafor; Make: Jeep\nClaim: 999; Trim: Limited");
  });
});
