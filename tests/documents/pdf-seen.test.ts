import { describe, expect, it } from "vitest";
import { box, pdfFile, rule, text } from "./pdf-files.js";
import { readFile, textOf } from "./read-file.js";

const read = (...pages) => textOf("a.pdf", pdfFile(pages));
/** Each character is 6 points wide, so the nth begins at 50 + 6n. */
const typed = (y, words, from = 0, font = "F4") => text(50 + 6 * from, y, words, { font });
const through = (y, from, to) => rule(50 + 6 * from, y, 50 + 6 * to, y);
const within = (commands) => `q ${commands} Q\n`;
const NOTICE = typed(200, "The notice is 3060 days.");

describe("struck text", () => {
  it.each([
    ["a stroke", through(197, 14, 16)],
    ["a thin rectangle", box(134, 196.7, 12, 0.6)],
    ["two strokes", through(196, 14, 16) + through(198, 14, 16)],
  ])("is left out under %s", async (_, strike) => {
    expect(await read(NOTICE + strike)).toBe("The notice is 60 days.");
  });

  it("is left out under a reviewer's mark", async () => {
    const annotations = ["/Subtype /StrikeOut /Rect [134 597 146 609] /QuadPoints [134 609 146 609 134 597 146 597]"];
    expect(await read({ content: NOTICE, annotations })).toBe("The notice is 60 days.");
  });

  it("is left out of text that runs up the page", async () => {
    expect(await read(within(`0 1 -1 0 800 100 cm ${NOTICE}${through(197, 14, 16)}`))).toBe("The notice is 60 days.");
  });

  it.each([
    ["an underline", through(201.5, 14, 16)],
    ["an overline", through(192, 14, 16)],
    ["a grid line", rule(20, 197, 500, 197)],
    ["a dashed grid line", Array.from({ length: 60 }, (_, at) => rule(20 + 8 * at, 197, 26 + 8 * at, 197)).join("")],
  ])("is not what has %s", async (_, line) => {
    expect(await read(NOTICE + line)).toBe("The notice is 3060 days.");
  });

  it("is not the lowered figure of an underlined formula", async () => {
    const formula = typed(200, "H") + text(56, 203, "2", { font: "F4", size: 6 }) + rule(50, 201, 59.6, 201);
    expect(await read(formula)).toBe("H2");
  });

  it("leaves a word, a sentence and a paragraph whole", async () => {
    const rows = [
      "The colour of the old wall",
      "was at first a dull grey,",
      "then a pale sort of green",
      "and is white or so, today.",
    ];
    const strikes =
      through(197, 8, 9) + through(209, 0, 25) + through(221, 0, 25) + through(233, 0, 3) + through(233, 13, 18);
    expect(await read(rows.map((row, at) => typed(200 + 12 * at, row)).join("") + strikes)).toBe(
      "The color of the old wall is white, today.",
    );
  });
});

describe("hidden text", () => {
  const [SEEN, SECRET] = [typed(200, "The wall stands."), typed(400, "It fell.")];
  const scan = Buffer.alloc(1200 * 400, 90);

  it.each([
    ["off the page", text(700, 400, "It fell.")],
    ["white on white", within(`1 g ${SECRET}`)],
    ["of the colour of its ground", within(`1 1 0 rg ${box(40, 380, 200, 40)}${SECRET}`)],
    ["without ink", within(`3 Tr ${SECRET}`)],
    ["painted over", SECRET + within(`1 g ${box(40, 380, 200, 40)}`)],
    ["clipped away", within(box(0, 0, 600, 300, "W n") + SECRET)],
    ["in a layer that is off", `/OC /Off BDC ${SECRET} EMC`],
    ["too small to see", text(50, 400, "It fell.", { size: 0.2 })],
  ])("is left out when it is %s", async (_, hidden) => {
    expect(await read(SEEN + hidden)).toBe("The wall stands.");
  });

  it("stands as a bar where a black box covers it", async () => {
    expect(await read(NOTICE + box(134, 191, 24, 12))).toBe("The notice is █ days.");
  });

  it.each([
    ["white on a dark ground", `${box(40, 180, 200, 40)}1 g ${SEEN}`],
    ["white on a picture", { scan, content: `1 g ${SEEN}` }],
    ["under a sheer highlight", `${SEEN}/Sheer gs 1 1 0 rg ${box(40, 180, 200, 40)}`],
    ["inside a filled frame", SEEN + box(40, 180, 200, 40, "") + box(42, 182, 196, 36, "f*")],
    ["the text layer of a scan", { scan, content: `3 Tr ${SEEN}` }],
  ])("is not what is %s", async (_, page) => {
    expect(await read(page)).toBe("The wall stands.");
  });
});

describe("symbols", () => {
  it("are read as their font shows them", async () => {
    const dose =
      typed(200, "Give 50") + typed(200, "m", 8, "F5") + typed(200, "g at", 9) + typed(200, "\xb3", 14, "F5");
    const cold = typed(200, "-", 16, "F5") + typed(200, "20 C.", 17);
    expect(await read(dose + cold)).toBe("Give 50 µg at ≥ −20 C.");
  });

  it("leave a mark and a notice when the file does not name them", async () => {
    const page = typed(200, "Give 50") + typed(200, "m", 8, "F7") + typed(200, "g.", 9);
    expect(await readFile("a.pdf", pdfFile([page]))).toMatchObject({
      documents: [{ text: "Give 50 \uFFFDg.\n" }],
      notices: [expect.stringContaining("on page 1")],
    });
  });
});

describe("a form", () => {
  const LABELS = typed(200, "Passed", 3) + typed(220, "Failed", 3);
  const SQUARES = box(50, 191, 10, 10, "S") + box(50, 211, 10, 10, "S");
  const widget = (y, state) =>
    `/Subtype /Widget /FT /Btn /T (${y}) /Rect [50 ${y} 60 ${y + 10}] /V /${state} /AS /${state} /AP << /N << /Yes 5 0 R >> >>`;

  it.each([
    [
      "Wingdings",
      typed(200, "\xa8", 0, "F6") + typed(200, "Passed", 3) + typed(220, "\xfe", 0, "F6") + typed(220, "Failed", 3),
    ],
    ["squares and a cross", LABELS + SQUARES + rule(50, 211, 60, 221) + rule(50, 221, 60, 211)],
    ["squares and an X", LABELS + SQUARES + text(52, 219, "X")],
    ["fields", { content: LABELS, annotations: [widget(599, "Off"), widget(579, "Yes")] }],
  ])("has tick boxes made of %s", async (_, page) => {
    expect(await textOf("a.pdf", pdfFile([page], { streams: [""] }))).toBe("☐ Passed\n\n☒ Failed");
  });

  it("has none in square bullets or the key of a chart", async () => {
    expect(await read(LABELS + SQUARES)).not.toMatch(/[☐☒]/);
    expect(
      await read(LABELS + within(`1 0 0 rg ${box(50, 191, 10, 10, "B")}`) + box(50, 211, 10, 10, "S")),
    ).not.toMatch(/[☐☒]/);
  });

  it("has each box put before its label", async () => {
    const line =
      typed(200, "Smoker? Yes") + typed(200, "\xa8", 12, "F6") + typed(200, "No", 16) + typed(200, "\xfe", 19, "F6");
    expect(await read(line)).toBe("Smoker? ☐ Yes ☒ No");
  });

  it("has what is filled in or typed on it beside its labels", async () => {
    const content = typed(200, "Name: __________ Plan: ________") + typed(300, "Signed on");
    const annotations = [
      "/Subtype /Widget /FT /Ch /Ff 131072 /T (plan) /Rect [188 596 240 610] /V (b) /Opt [[(a) (Basic)] [(b) (Full)]]",
      "/Subtype /Widget /FT /Tx /T (name) /Rect [86 596 146 610] /V (Ada Okafor)",
      "/Subtype /Widget /FT /Tx /F 2 /T (hidden) /Rect [86 396 146 410] /V (Unseen)",
      "/Subtype /FreeText /Rect [110 496 200 510] /DA (/F1 10 Tf) /Contents (3 May.)",
    ];
    expect(await read({ content, annotations })).toBe("Name: Ada Okafor Plan: Full\n\nSigned on 3 May.");
  });
});
