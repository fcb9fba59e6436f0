import { describe, expect, test } from "vitest";
import { readFile, textOf } from "./read-file.js";
import { frame, links, paragraph, part, pptx, run, shape, sheet, slide } from "./slide-file.js";

const LINKS = "ppt/slides/_rels/a.xml.rels";
const title = (text) => shape(text, { placeholder: 'type="title"' });
const slideText = (shapes, parts = {}) => textOf("a.pptx", pptx([slide(shapes)], parts));
const lines = (text) => text.split(/\n+/);

describe("slides", () => {
  test("come in the order of the show, and each keeps its number", async () => {
    const slides = [slide(title("One")), slide(shape("Secret"), 'show="0"'), slide(""), "<p:sld", slide(title("Five"))];
    const { documents, notices } = await readFile("a.pptx", pptx(slides, {}, 'firstSlideNum="11"'));
    expect(documents).toMatchObject([{ title: "One", text: "# One\n\n# Five\n" }]);
    expect(documents[0].places.map((place) => [place.slide, ...place.starts])).toEqual([
      [11, 0],
      [12, 7],
      [13, 7],
      [14, 7],
      [15, 7],
    ]);
    expect(notices).toEqual(["a.pptx: Slide 12 is hidden and left out.", "a.pptx: Slide 14 is damaged and left out."]);
  });

  test("are read from the title down, and a column's heading keeps its text", async () => {
    const shapes = [
      shape("Source", { at: [0, 900, 900, 50] }),
      shape("Pros", { at: [0, 200, 400, 50] }),
      shape("Cheap", { at: [0, 300, 400, 400] }),
      shape("Cons", { at: [500, 200, 400, 50] }),
      shape("Slow", { at: [500, 300, 400, 400] }),
      title("Rail"),
    ];
    expect(lines(await slideText(shapes.join("")))).toEqual(["# Rail", "Pros", "Cheap", "Cons", "Slow", "Source"]);
  });

  test("keep a label with the value beside it, in a group too", async () => {
    const boxes = ["Rent", "950", "Term", "12"].map((text, at) =>
      shape(text, { at: [(at % 2) * 5000, (at >> 1) * 5000, 99, 99] }),
    );
    expect(lines(await slideText(`<p:grpSp>${boxes.join("")}</p:grpSp>`))).toEqual(["Rent", "950", "Term", "12"]);
  });

  test("tell of pictures, comments and shapes that are not shown", async () => {
    const unseen = shape("Old", { attributes: 'hidden="1"' }) + shape("Parked", { at: [2000, 0, 10, 10] });
    const file = pptx(
      [slide(`${title("Map")}<p:pic/>${unseen}`), slide("<p:pic/>"), slide(`<p:pic/>${shape("Text")}`)],
      {
        [LINKS]: links(["comments", "../comments.xml"]),
        "ppt/comments.xml": part("p:cmLst", "<p:cm><p:text>Wrong?</p:text></p:cm>"),
      },
    );
    const { documents, notices } = await readFile("a.pptx", file);
    expect(documents[0].text).toBe("# Map\n\nText\n");
    expect(notices).toEqual([
      "a.pptx: Slides 1 and 2 are only pictures, apart from any title, and text in pictures is not read.",
      "a.pptx: 2 shapes with text, hidden or off the slide, were left out.",
      "a.pptx: 1 reviewer's comment was left out.",
    ]);
  });

  test("have their notes, a footer once, and no number", async () => {
    const number = '<a:fld type="slidenum"><a:t>7</a:t></a:fld>';
    const margins = shape("Acme", { placeholder: 'type="ftr"' }) + shape(run("Slide ") + number);
    const file = pptx([slide(margins + shape("One")), slide(margins + shape("Two"))], {
      [LINKS]: links(["notesSlide", "../notes.xml"]),
      "ppt/notes.xml": sheet(
        "p:notes",
        shape("Pause.", { placeholder: 'type="body"' }) + shape("7", { placeholder: 'type="sldNum"' }),
      ),
    });
    expect(lines(await textOf("a.pptx", file))).toEqual(["One", "Acme", "Notes: Pause.", "Two"]);
  });

  test("take looks and drawn text from their layout and master, but no prompts", async () => {
    const struck = '<a:lvl2pPr><a:defRPr strike="sngStrike"/></a:lvl2pPr>';
    const bullets = '<a:lvl1pPr><a:buFont typeface="Wingdings"/><a:buChar char="¨"/></a:lvl1pPr>';
    const body = paragraph("Kept") + paragraph(run("30") + run("60", 'strike="noStrike"'), "", 1);
    const text = await slideText(shape(body, { placeholder: 'idx="1"' }), {
      [LINKS]: links(["slideLayout", "../layout.xml"]),
      "ppt/layout.xml": sheet("p:sldLayout", shape("Click to edit", { placeholder: 'idx="1"', style: struck })),
      "ppt/_rels/layout.xml.rels": links(["slideMaster", "master.xml"]),
      "ppt/master.xml": sheet(
        "p:sldMaster",
        title("Click") + shape("Unaudited"),
        "",
        `<p:txStyles><p:bodyStyle>${bullets}</p:bodyStyle></p:txStyles>`,
      ),
    });
    expect(lines(text)).toEqual(["- Kept", "60", "Unaudited"]);
  });
});

describe("text", () => {
  const bullet = (text, character) =>
    paragraph(text, `<a:buFont typeface="Wingdings"/><a:buChar char="${character}"/>`);
  const numbered = (text, type, level = 0) => paragraph(text, `<a:buAutoNum type="${type}"/>`, level);
  const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
  const half = `<m:oMath><m:f><m:num>${math(1)}</m:num><m:den>${math(2)}</m:den></m:f></m:oMath>`;

  test.each([
    ["struck", run("30", 'strike="sngStrike"') + run("45", 'strike="dblStrike"') + run("60 days"), "60 days"],
    ["without fill", run("Seen") + run(" unseen", "", "<a:noFill/>"), "Seen"],
    ["in Symbol", run("50 ") + run("m", "", '<a:latin typeface="Symbol"/>') + run("g"), "50 µg"],
    ["with a symbol", run("aged \uF0B3 65", "", '<a:sym typeface="Symbol"/>'), "aged ≥ 65"],
    ["raised", run("10") + run("-", 'baseline="30000"') + run("6", 'baseline="30000"'), "10^-6"],
    [
      "with a field",
      `${run("On ")}<a:fld type="datetime1"><a:t>3 May</a:t></a:fld><a:br/>${run("at 9")}`,
      "On 3 May\nat 9",
    ],
    ["with an equation", `${run("Take ")}<a14:m>${half}</a14:m>`, "Take (1)/(2)"],
    ["with tick boxes", bullet("Passed", "¨") + bullet("Failed", "þ"), "- ☐ Passed\n- ☒ Failed"],
    ["with squares for ornament", bullet("North", "q") + bullet("South", "q"), "- North\n- South"],
    ["with squares beside a tick", bullet("North", "q") + bullet("South", "þ"), "- ☐ North\n- ☒ South"],
    [
      "numbered",
      numbered("A", "romanUcPeriod") +
        numbered("B", "alphaLcParenBoth", 1) +
        numbered("C", "romanUcPeriod") +
        numbered("D", "alphaLcParenBoth", 1),
      "I. A\n  (a) B\nII. C\n  (a) D",
    ],
  ])("%s", async (_, content, expected) => {
    expect(await slideText(shape(content))).toBe(expected);
  });

  test("that is stored for new and for old programs is read once", async () => {
    const both = `<mc:AlternateContent><mc:Choice>${shape("New")}</mc:Choice><mc:Fallback>${shape("Old")}</mc:Fallback></mc:AlternateContent>`;
    expect(await slideText(both)).toBe("New");
  });
});

describe("tables", () => {
  const cell = (text, attributes = "") => `<a:tc ${attributes}><a:txBody>${paragraph(text)}</a:txBody></a:tc>`;
  const table = (...rows) =>
    frame(`<a:tbl><a:tblPr firstRow="1"/>${rows.map((row) => `<a:tr>${row.join("")}</a:tr>`).join("")}</a:tbl>`);

  test("keep each value under its header past merged cells", async () => {
    const merged = table(
      [cell("Port", 'rowSpan="2"'), cell("Depth", 'gridSpan="2"'), cell("Stale", 'hMerge="1"')],
      [cell("", 'vMerge="1"'), cell("Ebb"), cell("Flow")],
      [cell("North", 'rowSpan="2"'), cell("2"), cell("5")],
      [cell("", 'vMerge="1"'), cell(""), cell("6")],
    );
    expect(lines(await slideText(merged))).toEqual([
      "Port: North; Depth / Ebb: 2; Depth / Flow: 5",
      "Port: North; Depth / Flow: 6",
    ]);
  });

  test("join a second row of names to the header", async () => {
    const grouped = table(
      [cell(""), cell("Open", 'gridSpan="2"'), cell("", 'hMerge="1"')],
      [cell(""), cell("Day"), cell("Night")],
      [cell("North"), cell("Yes"), cell("No")],
    );
    expect(await slideText(grouped)).toBe("North; Open / Day: Yes; Open / Night: No");
  });

  test("take no pair of a name and a figure for a header", async () => {
    const text = await slideText(table([cell("Rent"), cell("950")], [cell("Deposit"), cell("1800")]));
    expect(lines(text)).toEqual([expect.stringMatching(/^Rent[:;] 950$/), expect.stringMatching(/^Deposit[:;] 1800$/)]);
  });
});

describe("charts, SmartArt and objects", () => {
  const points = (values) =>
    values.map((value, at) => (value === null ? "" : `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`)).join("");
  const words = (...values) => `<c:strRef><c:strCache>${points(values)}</c:strCache></c:strRef>`;
  const figures = (code, ...values) =>
    `<c:numRef><c:numCache><c:formatCode>${code}</c:formatCode>${points(values)}</c:numCache></c:numRef>`;
  const heading = (text) => `<c:title><c:tx><c:rich>${paragraph(text)}</c:rich></c:tx></c:title>`;
  const series = (name, categories, values) =>
    `<c:ser><c:tx>${words(name)}</c:tx><c:cat>${categories}</c:cat><c:val>${values}</c:val></c:ser>`;
  const drawn = async (content, xml) =>
    lines(await slideText(frame(content), { [LINKS]: links(["any", "../drawn.xml"]), "ppt/drawn.xml": xml }));
  const chart = (plot, more = "") =>
    drawn(
      '<c:chart r:id="r0"/>',
      part(
        "c:chartSpace",
        `<c:chart>${heading("Use")}<c:plotArea><c:barChart>${plot}<c:axId val="1"/><c:axId val="2"/></c:barChart>${more}</c:plotArea></c:chart>`,
      ),
    );

  test("a chart gives values as displayed, and a gap shifts none", async () => {
    const months = figures("mmm yyyy", 45292, 45323);
    const plot =
      series("Rail", months, figures("0.0%", null, 0.064)) + series("Road", months, figures("0%", 0.5, 0.25));
    const axes = `<c:dateAx><c:axId val="1"/>${heading("Month")}</c:dateAx><c:valAx><c:axId val="2"/>${heading("share")}</c:valAx>`;
    expect(await chart(plot, axes)).toEqual([
      "Chart: Use",
      "Month: Jan 2024; Road (share): 50%",
      "Month: Feb 2024; Rail (share): 6.4%; Road (share): 25%",
    ]);
  });

  test("series with other categories have other rows, and levels are joined", async () => {
    const levels = `<c:lvl>${points(["H1", "H2"])}</c:lvl><c:lvl>${points(["2024"])}</c:lvl>`;
    const plot = series("A", levels, figures("General", 1, 2)) + series("B", words("Oslo"), figures("General", 3));
    expect(await chart(plot)).toEqual(["Chart: Use", "2024 / H1; A: 1", "2024 / H2; A: 2", "Oslo; B: 3"]);
  });

  test("a bubble's size says whose it is", async () => {
    const bubble = (name, y, size) =>
      `<c:ser><c:tx>${words(name)}</c:tx><c:xVal>${figures("0", 1)}</c:xVal><c:yVal>${figures("0", y)}</c:yVal><c:bubbleSize>${figures("0", size)}</c:bubbleSize></c:ser>`;
    const plot = `<c:bubbleChart>${bubble("North", 20, 300)}${bubble("South", 7, 50)}</c:bubbleChart>`;
    expect(await chart("", plot)).toEqual([
      "Chart: Use",
      "1; North: 20; North (size): 300; South: 7; South (size): 50",
    ]);
  });

  test("a waterfall gives its data", async () => {
    const data = `<cx:data id="0"><cx:strDim><cx:lvl><cx:pt idx="0">Tax</cx:pt></cx:lvl></cx:strDim>
      <cx:numDim><cx:lvl formatCode="#,##0"><cx:pt idx="0">-1200</cx:pt></cx:lvl></cx:numDim></cx:data>`;
    const plot =
      '<cx:chart><cx:series><cx:tx><cx:txData><cx:v>Cash</cx:v></cx:txData></cx:tx><cx:dataId val="0"/></cx:series></cx:chart>';
    expect(await drawn('<cx:chart r:id="r0"/>', part("cx:chartSpace", data + plot))).toEqual(["Tax; Cash: -1,200"]);
  });

  test("SmartArt is a list in its own order", async () => {
    const nodes = ["Clerk", "Sales", "Board"].map(
      (id) => `<dgm:pt modelId="${id}"><dgm:t>${paragraph(id)}</dgm:t></dgm:pt>`,
    );
    const ties = [
      ["top", "Sales", 1],
      ["top", "Board", 0],
      ["Board", "Clerk", 0],
      ["Clerk", "Board", 0],
    ].map(([from, to, order]) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`);
    const model = `<dgm:ptLst>${nodes.join("")}<dgm:pt modelId="top" type="doc"/></dgm:ptLst><dgm:cxnLst>${ties.join("")}</dgm:cxnLst>`;
    expect(await drawn('<dgm:relIds r:dm="r0"/>', part("dgm:dataModel", model))).toEqual([
      "- Board",
      "  - Clerk",
      "- Sales",
    ]);
  });

  test("an embedded file is a document, and what cannot be read is told", async () => {
    const frames = ['<p:oleObj r:id="r0"/>', '<p:oleObj r:id="r1"/>', '<c:chart r:id="r2"/>'].map(frame).join("");
    const file = pptx([slide(shape("Outer") + frames)], {
      [LINKS]: links(["package", "../in.pptx"], ["oleObject", "../old.bin"], ["chart", "../chart.xml"]),
      "ppt/in.pptx": pptx([slide(shape("Inner"))]),
      "ppt/chart.xml": "<broken",
    });
    const { documents, notices } = await readFile("a.pptx", file);
    expect(documents).toMatchObject([{ text: "Outer\n" }, { location: "a.pptx/in.pptx", text: "Inner\n" }]);
    expect(notices).toEqual([
      "a.pptx: 1 embedded or linked object was left out.",
      "a.pptx: 1 chart whose data could not be read was left out.",
    ]);
  });
});

test("a file that is nested too deeply, or has no sound slide, is refused", async () => {
  const deep = slide(`${"<p:grpSp>".repeat(100_000)}${"</p:grpSp>".repeat(100_000)}`);
  await expect(readFile("a.pptx", pptx([deep]))).rejects.toThrow("nested too deeply");
  await expect(readFile("a.pptx", pptx(["<p:sld"]))).rejects.toThrow("damaged");
});

test("white text is left out only of a white slide that has nothing but text", async () => {
  const fill = (color) => `<a:solidFill>${color}</a:solidFill>`;
  const white = (text) => shape(paragraph(run("A") + run(text, "", fill('<a:schemeClr val="bg1"/>')) + run("B")));
  const on = (color, xml) => xml.replace("<p:cSld>", `<p:cSld><p:bg><p:bgPr>${fill(color)}</p:bgPr></p:bg>`);
  const slides = [
    slide(white("x")),
    on('<a:srgbClr val="000080"/>', slide(white("y"))),
    slide(`<p:pic/>${white("z")}`),
  ];
  const master = sheet("p:sldMaster", "", "", '<p:clrMap bg1="lt1"/>');
  const colors = '<a:clrScheme><a:lt1><a:sysClr val="window"/></a:lt1></a:clrScheme>';
  const file = pptx(slides, {
    ...Object.fromEntries(
      [..."abc"].map((name) => [`ppt/slides/_rels/${name}.xml.rels`, links(["slideLayout", "../l.xml"])]),
    ),
    "ppt/l.xml": sheet("p:sldLayout", ""),
    "ppt/_rels/l.xml.rels": links(["slideMaster", "m.xml"]),
    "ppt/m.xml": on('<a:schemeClr val="bg1"/>', master),
    "ppt/_rels/m.xml.rels": links(["theme", "t.xml"]),
    "ppt/t.xml": part("a:theme", `<a:themeElements>${colors}</a:themeElements>`),
  });
  const { documents, notices } = await readFile("a.pptx", file);
  expect(documents[0].text).toBe("A B\n\nAyB\n\nAzB\n");
  expect(notices).toEqual(["a.pptx: White text on a white page was left out of 1 paragraph."]);
});
