import { expect, it } from "vitest";
import { docx, field, line, linesOf, linked, NAMESPACES, paragraph, part, readWord, run } from "./word-files.js";

const drawing = (content) => paragraph(`<w:r><w:drawing>${content}</w:drawing></w:r>`);
const section = (content) => `<w:sectPr>${content}</w:sectPr>`;
const margin = (kind, type, id) => `<w:${kind}Reference w:type="${type}" r:id="${id}"/>`;
const PAGE = field("PAGE", run("7"));

it("reads a text box once, after its anchor, unless it is hidden", async () => {
  const box = `<w:txbxContent>${line("Boxed.")}</w:txbxContent>`;
  const shape = `<mc:Choice Requires="wps"><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>${box}</v:textbox></v:shape></w:pict></mc:Fallback>`;
  const body = [
    paragraph(`${run("Be")}<w:r><mc:AlternateContent>${shape}</mc:AlternateContent></w:r>${run("fore.")}`),
    drawing(`<wp:anchor><wp:docPr hidden="1"/>${box}</wp:anchor>`),
    line("After."),
  ];
  expect(await linesOf(body)).toEqual(["Before.", "Boxed.", "After."]);
});

it("keeps each header, watermark and footer that a page shows, once", async () => {
  const watermark = paragraph('<w:r><w:pict><v:shape><v:textpath string="DRAFT"/></v:shape></w:pict></w:r>');
  const parts = {
    ...linked(["header", "h1.xml"], ["header", "h2.xml"], ["header", "off.xml"], ["footer", "f.xml"]),
    "word/h1.xml": part("hdr", line("Port Office") + watermark),
    "word/h2.xml": part("hdr", line("Annex") + watermark),
    "word/off.xml": part("hdr", line("Switched off")),
    "word/f.xml": part("ftr", line("Valid to 2026")),
  };
  const first =
    margin("header", "default", "h1.xml") +
    margin("header", "first", "off.xml") +
    margin("header", "even", "off.xml") +
    margin("footer", "default", "f.xml");
  const body = line("Text.", section(first)) + section(`${margin("header", "first", "h2.xml")}<w:titlePg/>`);
  expect(await linesOf(body, parts)).toEqual(["Port Office", "DRAFT", "Annex", "Text.", "Valid to 2026"]);
});

it.each([
  [run("Rev 3\tPage ") + PAGE + run(" of ") + field("NUMPAGES", run("9")), ["Rev 3"]],
  [run("Harbours | ") + PAGE, ["Harbours"]],
  [run("- ") + PAGE + run(" -"), []],
  [PAGE + run(" | Page"), []],
  [run("Seite ") + PAGE + run(" von 9"), []],
])("takes page numbers out of a footer: %#", async (runs, left) => {
  const parts = { ...linked(["footer", "f.xml"]), "word/f.xml": part("ftr", paragraph(runs)) };
  expect(await linesOf(line("Text.") + section(margin("footer", "default", "f.xml")), parts)).toEqual([
    "Text.",
    ...left,
  ]);
});

it("reads charts and SmartArt", async () => {
  const points = (kind, value) => `<c:${kind}Lit><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${kind}Lit>`;
  const series = `<c:ser><c:tx><c:v>Depth</c:v></c:tx><c:cat>${points("str", "North")}</c:cat><c:val>${points("num", 4)}</c:val></c:ser>`;
  const parts = {
    ...linked(["chart", "c.xml"], ["diagramData", "d.xml"]),
    "word/c.xml": `<c:chartSpace ${NAMESPACES}><c:chart><c:plotArea><c:barChart>${series}</c:barChart></c:plotArea></c:chart></c:chartSpace>`,
    "word/d.xml": `<dgm:dataModel ${NAMESPACES}><dgm:ptLst><dgm:pt modelId="1"><dgm:t><a:p><a:r><a:t>Dredge</a:t></a:r></a:p></dgm:t></dgm:pt></dgm:ptLst></dgm:dataModel>`,
  };
  const body = drawing('<c:chart r:id="c.xml"/>') + drawing('<dgm:relIds r:dm="d.xml"/>');
  expect(await linesOf(body, parts)).toEqual(["North; Depth: 4", "- Dredge"]);
});

it("reads merged files in their places", async () => {
  const chunks = {
    "a.html": "<p>In <s>30</s>60 days.</p>",
    "b.mht": "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>a=3Db</p>",
    "c.dat": docx(line("Inner.")),
    "d.rtf": "{\\rtf1 Text.}",
  };
  const names = Object.keys(chunks);
  const { lines, notices } = await readWord([...names.map((name) => `<w:altChunk r:id="${name}"/>`), line("End.")], {
    ...linked(...names.map((name) => ["aFChunk", name])),
    ...Object.fromEntries(names.map((name) => [`word/${name}`, chunks[name]])),
    "[Content_Types].xml":
      '<Types><Default Extension="dat" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
  });
  expect(lines).toEqual(["In 60 days.", "a=b", "Inner.", "End."]);
  expect(notices).toEqual([expect.stringContaining("d.rtf: not read")]);
});

it("reads an embedded document, and tells of other objects and of large pictures", async () => {
  const object = (id) =>
    paragraph(
      `<w:r><w:object><v:shape style="width:400pt;height:300pt"><v:imagedata r:id="p"/></v:shape><o:OLEObject r:id="${id}"/></w:object></w:r>`,
    );
  const picture = (size) =>
    drawing(`<wp:inline><wp:extent cx="${size}" cy="${size}"/><a:blip r:embed="p"/></wp:inline>`);
  const { documents, notices } = await readWord(
    [line("Text."), object("terms.docx"), object("o.bin"), picture(5e5), picture(5e6)],
    {
      ...linked(["package", "terms.docx"], ["oleObject", "o.bin"]),
      "word/terms.docx": docx(line("Inner.")),
    },
  );
  expect(documents.map(({ location, text }) => [location, text])).toEqual([
    ["a.docx", "Text.\n"],
    ["a.docx/terms.docx", "Inner.\n"],
  ]);
  expect(notices).toEqual([expect.stringMatching(/^1 embedded/), expect.stringMatching(/^1 picture/)]);
});
