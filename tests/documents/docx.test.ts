import { expect, it } from "vitest";
import { readFile, textOf } from "./read-file.js";
import {
  docx,
  line,
  linesOf,
  paragraph,
  part,
  readWord,
  relationships,
  run,
  set,
  style,
  styles,
} from "./word-files.js";
import { zip } from "./zip-file.js";

const office = (stream: string) =>
  Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(504), Buffer.from(stream, "utf16le")]);

it("finds headings by style and outline level, and takes the first for a title", async () => {
  const parts = styles(
    style("berschrift2", set("name", "heading 2")),
    style("Annex", `<w:pPr>${set("outlineLvl", 2)}</w:pPr>`),
    style("Contents", `${set("basedOn", "berschrift2")}<w:pPr>${set("outlineLvl", 9)}</w:pPr>`),
  );
  const body = [
    line("Tides", set("pStyle", "berschrift2")),
    line("a &lt; b", set("pStyle", "Contents")),
    line("Tables", set("pStyle", "Annex")),
    line("Charts", set("outlineLvl", 0)),
    line("The port shall dredge the basin each year.", set("pStyle", "berschrift2")),
  ];
  const { lines, documents } = await readWord(body, parts);
  expect(lines).toEqual(["## Tides", "a < b", "### Tables", "# Charts", "The port shall dredge the basin each year."]);
  expect(documents[0].title).toBe("Tides");
});

it("keeps notes apart from numbers, and leaves out comments and the notes of struck marks", async () => {
  const mark = (kind, id, properties = "") =>
    `<w:r><w:rPr>${properties}</w:rPr><w:${kind}Reference w:id="${id}"/></w:r>`;
  const note = (kind, id, text) => `<w:${kind} w:id="${id}">${line(text)}</w:${kind}>`;
  const starred = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="7"/><w:t>9</w:t></w:r>';
  const marks = mark("endnote", 5) + mark("comment", 5) + mark("footnote", 6, "<w:strike/>");
  const { lines, notices } = await readWord(
    paragraph(run("In 2020") + mark("footnote", 5) + run(" it rose") + marks + starred),
    {
      "word/footnotes.xml": part(
        "footnotes",
        note("footnote", 5, "Dry.") + note("footnote", 6, "Wet.") + note("footnote", 7, "Or so."),
      ),
      "word/endnotes.xml": part("endnotes", note("endnote", 5, "By 4 cm.")),
      "word/comments.xml": part("comments", note("comment", 5, "Is this right?")),
    },
  );
  expect(lines).toEqual(["In 2020[^1] it rose[^2][^3]", "[^1]: Dry.", "[^2]: By 4 cm.", "[^3]: Or so."]);
  expect(notices).toEqual(["1 reviewer's comment was left out."]);
});

it("reads a strict file, with any prefix and any name for its main part", async () => {
  const main = `<document xmlns="http://purl.oclc.org/ooxml/wordprocessingml/main" xmlns:x="http://purl.oclc.org/ooxml/wordprocessingml/main"><body><p><r><rPr><strike x:val="true"/></rPr><t>30</t></r><r><t>60 days</t></r></p></body></document>`;
  const bytes = zip({ "_rels/.rels": relationships(["officeDocument", "/text/main2.xml"]), "text/main2.xml": main });
  expect(await textOf("a.docx", bytes)).toBe("60 days");
});

it("reads past damaged parts, and says so", async () => {
  const broken = { "word/styles.xml": "<w:styles", "word/numbering.xml": "<", "word/_rels/document.xml.rels": "<" };
  expect(await readWord(line("Text."), broken)).toMatchObject({
    lines: ["Text."],
    notices: [expect.stringMatching(/^2 damaged/)],
  });
});

it("tells of a note that is missing", async () => {
  const { notices } = await readWord(paragraph(`${run("Text.")}<w:r><w:footnoteReference w:id="2"/></w:r>`));
  expect(notices).toEqual([expect.stringMatching(/^1 damaged or missing part/)]);
});

it("bears styles that are based on each other", async () => {
  const parts = styles(style("A", set("basedOn", "B")), style("B", set("basedOn", "A")));
  expect(await linesOf(line("Text.", set("pStyle", "A")), parts)).toEqual(["Text."]);
});

it.each([
  ["2024-03-15T09:00:00Z", "2024-03-15"],
  ["1601-01-01T00:00:00Z", null],
  ["yesterday", null],
])("reads core properties created %s", async (created, publishedAt) => {
  const core = `<coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"><dc:title>Tides</dc:title><dc:creator>Port Office</dc:creator><dcterms:created>${created}</dcterms:created></coreProperties>`;
  const { documents } = await readWord(line("Text."), { "docProps/core.xml": core });
  expect(documents[0]).toMatchObject({ title: "Tides", author: "Port Office", publishedAt });
});

it.each([
  ["locked with a password", office("EncryptedPackage")],
  ["old binary format", office("WordDocument")],
  ["RTF", Buffer.from("{\\rtf1 Text.}")],
  ["damaged", docx(line("Text.")).subarray(0, 200)],
  ["not a Word document", zip({ "a.xml": "<a/>" })],
  ["only pictures", docx(paragraph('<w:r><w:drawing><a:blip r:embed="scan"/></w:drawing></w:r>'))],
  ["nested too deeply", docx("<w:sdt>".repeat(100_000) + "</w:sdt>".repeat(100_000))],
  ["unpacks to 2862 MB, over the limit of 250 MB", zip({ "word/document.xml": "" }, 3e9)],
  ["more than its headers state", zip({ "word/document.xml": Buffer.alloc(5e6) }, 100)],
])("refuses a file and names the cause: %s", async (cause, bytes) => {
  await expect(readFile("a.docx", bytes)).rejects.toMatchObject({ reason: expect.stringContaining(cause) });
});
