import { describe, expect, it } from "vitest";
import { code, field, fieldMark, line, linesOf, paragraph, readWord, run, set, style, styles } from "./word-files.js";

const font = (name: string) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
const symbol = (name: string, character: string) => `<w:r><w:sym w:font="${name}" w:char="${character}"/></w:r>`;
const [UP, DOWN] = [set("vertAlign", "superscript"), set("vertAlign", "subscript")];
const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;
const equation = (content: string) => `<m:oMath>${content}</m:oMath>`;

describe.each(["strike", "dstrike", "vanish"])("text under w:%s", (name) => {
  const parts = styles(
    style("Gone", `<w:rPr><w:${name}/></w:rPr>`),
    style("Heir", set("basedOn", "Gone")),
    style("Back", `${set("basedOn", "Gone")}<w:rPr>${set(name, 0)}</w:rPr>`),
    style("Old", `<w:rPr><w:${name}/></w:rPr>`, "character"),
    style("Last", `<w:tblStylePr w:type="lastRow"><w:rPr><w:${name}/></w:rPr></w:tblStylePr>`, "table"),
  );

  it("is left out, directly or through any style", async () => {
    const row = (text) => `<w:tr><w:tc>${line(text)}</w:tc></w:tr>`;
    const body = [
      paragraph(run("In ") + run("30", `<w:${name}/>`) + run("60 ") + run("long ", set("rStyle", "Old")) + run("days")),
      line("Dogs.", set("pStyle", "Heir")),
      line("Cats.", set("pStyle", "Back")),
      paragraph(run("Fish.", set(name, "false")), `${set("pStyle", "Gone")}<w:rPr>${set(name, 0)}</w:rPr>`),
      `<w:tbl><w:tblPr>${set("tblStyle", "Last")}<w:tblLook w:lastRow="1"/></w:tblPr>${row("New")}${row("Old")}</w:tbl>`,
    ];
    expect(await linesOf(body, parts)).toEqual(["In 60 days", "Cats.", "Fish.", "New"]);
  });

  it("shows again under two styles only if it is a toggle", async () => {
    const body = paragraph(run("Twice.", set("rStyle", "Old")), set("pStyle", "Gone"));
    expect(await linesOf(body, parts)).toEqual([name === "dstrike" ? "" : "Twice."]);
  });
});

it("accepts insertions, deletions, moves and changes of format", async () => {
  const deleted = "<w:del><w:r><w:delText>fell</w:delText></w:r></w:del>";
  const body = [
    paragraph(`<w:moveFrom>${run("Moved.")}</w:moveFrom>`, "<w:rPr><w:moveFrom/></w:rPr>"),
    paragraph(`${run("Silt ")}${deleted}<w:ins>${run("rose")}</w:ins>`, "<w:rPr><w:del/></w:rPr>"),
    paragraph(run(" fast.", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>")),
    paragraph(`<w:moveTo>${run("Moved.")}</w:moveTo>`),
  ];
  expect(await linesOf(body)).toEqual(["Silt rose fast.", "Moved."]);
});

it.each([
  ["50 µg", run("50 ") + run("m", font("Symbol")) + run("g")],
  ["50 µg", run("50 ") + symbol("Symbol", "F06D") + run("g")],
  ["50 µg", run("50 ") + field('SYMBOL 109 \\f "Symbol" \\s 12') + run("g")],
  ["5 µ", run("5") + run("\u00A0m", set("rStyle", "Greek"))],
  ["m", run("m", `${set("rStyle", "Greek")}<w:rFonts w:asciiTheme="minorHAnsi"/>`)],
  ["≥ −20", run("\uF0B3 \uF02D", font("Symbol")) + run("20")],
  [
    "☐ a ☒ b ☒ c",
    symbol("Wingdings", "F0A8") +
      run(" a ") +
      run("þ", font("Wingdings")) +
      run(" b ") +
      symbol("Wingdings 2", "F052") +
      run(" c"),
  ],
  ["10^−16 m^2", run("10") + run("−", UP) + run("1", UP) + run("6", UP) + run(" m") + run("2", set("position", 6))],
  [
    "1st 2^n H2O 101_2",
    run("1") + run("st", UP) + run(" 2") + run("n", UP) + run(" H") + run("2", DOWN) + run("O 101") + run("2", DOWN),
  ],
  ["3-5 harbours", "<w:r><w:t>3</w:t><w:noBreakHyphen/><w:t>5 har</w:t><w:softHyphen/><w:t>bours</w:t></w:r>"],
  ["Fee 10\t200\nnet", "<w:r><w:t>Fee</w:t><w:tab/><w:t>10</w:t><w:tab/><w:t>200</w:t><w:cr/><w:t>net</w:t></w:r>"],
  ["潮", `<w:r><w:ruby><w:rt>${run("しお")}</w:rt><w:rubyBase>${run("潮")}</w:rubyBase></w:ruby></w:r>`],
  [
    "abc",
    `<w:smartTag>${run("a")}</w:smartTag><w:customXml>${run("b")}</w:customXml><w:hyperlink>${run("c")}</w:hyperlink>`,
  ],
  ["x<(1)/(2)", equation(`${math("x&lt;")}<m:f><m:num>${math("1")}</m:num><m:den>${math("2")}</m:den></m:f>`)],
  ["2^(n+1) 3", equation(`<m:sSup><m:e>${math("2")}</m:e><m:sup>${math("n+1")}</m:sup></m:sSup>${math("3")}`)],
  [
    "∑_(i=1) [a|b]",
    equation(
      `<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>${math("i=1")}</m:sub><m:e><m:d><m:dPr><m:begChr m:val="["/><m:endChr m:val="]"/></m:dPr><m:e>${math("a")}</m:e><m:e>${math("b")}</m:e></m:d></m:e></m:nary>`,
    ),
  ],
  ["6", equation(`<w:del>${math("4")}</w:del><m:r><w:rPr><w:strike/></w:rPr><m:t>5</m:t></m:r>${math("6")}`)],
  ["Table 3", `${run("Table ")}<w:fldSimple w:instr="SEQ Table">${run("3")}</w:fldSimple>`],
  [
    "Sir",
    fieldMark("begin") +
      code("IF ") +
      field("MERGEFIELD Sex", run("M")) +
      fieldMark("separate") +
      run("Sir") +
      fieldMark("end"),
  ],
  ["Tides", field("TOC \\o", run("Tides\t") + field("PAGEREF _Toc1", run("4")))],
  ["page 4", run("page ") + field("PAGEREF tides", run("4")) + field('XE "tides"')],
])("reads %j", async (text, runs) => {
  const parts = styles(style("Greek", `<w:rPr>${font("Symbol")}</w:rPr>`, "character"));
  expect(await readWord(paragraph(runs), parts)).toMatchObject({ lines: [text], notices: [] });
});

it("tells of symbols and fields whose text is not known, and reads on after a field with no end", async () => {
  const body = [paragraph(run("5") + symbol("MT Extra", "F068") + field("LISTNUM") + fieldMark("begin")), line("On.")];
  expect(await readWord(body)).toMatchObject({
    lines: ["5\uFFFD", "On."],
    notices: [expect.stringContaining("symbol font"), expect.stringContaining("no stored value")],
  });
});

it("joins a drop cap to its word", async () => {
  expect(await linesOf([line("N", '<w:framePr w:dropCap="drop"/>'), line("one came.")])).toEqual(["None came."]);
});

it("leaves out white text only where nothing can lie behind it", async () => {
  const shade = '<w:shd w:val="clear" w:fill="000080"/>';
  const white = (more = "") => run("A") + run("x", `<w:color w:val="FFFFFF"/>${more}`) + run("B");
  const plain = paragraph(white('<w:shd w:val="clear" w:fill="auto"/>'));
  const backed = [
    paragraph(white(shade)),
    paragraph(white(), shade),
    `<w:tbl><w:tr><w:tc>${plain}</w:tc></w:tr></w:tbl>`,
  ];
  expect(await readWord([plain, ...backed])).toMatchObject({
    lines: ["A B", "AxB", "AxB", "AxB"],
    notices: ["White text on a white page was left out of 1 paragraph."],
  });
  expect(await linesOf([plain, paragraph("<w:r><w:drawing><wp:anchor/></w:drawing></w:r>")])).toEqual(["AxB"]);
});
