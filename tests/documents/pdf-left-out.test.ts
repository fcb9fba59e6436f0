import { deflateSync } from "node:zlib";
import { expect, it } from "vitest";
import { pdfFile, text } from "./pdf-files.js";
import { readFile } from "./read-file.js";

const PLAIN = text(50, 200, "The harbour wall was raised by two metres after the winter storms.");
const read = (pages, options) => readFile("a.pdf", pdfFile(pages, options));
const file = (name, object) => `<< /Type /Filespec /F (${name}) /EF << /F ${object} 0 R >> >>`;
const listing = (...files) =>
  `/Names << /EmbeddedFiles << /Names [${files.map((one, at) => `(${at}) ${one}`).join(" ")}] >> >>`;

it.each([
  [
    "cannot be unpacked",
    Buffer.from("x\x9c\xff\xff\xff\xff not deflated", "latin1"),
    "page 2 is damaged, and left out.",
  ],
  ["has no header", Buffer.from("not deflated at all"), "page 2 is damaged, and left out."],
  [
    "breaks off",
    deflateSync(`${text(50, 300, "It began.")} BT (It end`),
    "page 2 is damaged, and may be read only in part.",
  ],
])("names a page whose content %s", async (_, packed, notice) => {
  const { documents, notices } = await read([PLAIN, { packed }]);
  expect(documents[0].text).toContain("harbour wall");
  expect(notices).toEqual([`a.pdf: ${notice}`]);
});

it("counts reviewers' comments, and leaves them out", async () => {
  const annotations = ["Text", "Square", "Link"].map(
    (kind) => `/Subtype /${kind} /Rect [50 595 90 610] /Contents (Three?)`,
  );
  const { documents, notices } = await read([{ content: PLAIN, annotations }]);
  expect(documents[0].text).toBe("The harbour wall was raised by two metres after the winter storms.\n");
  expect(notices).toEqual(["a.pdf: 2 reviewers' comments were left out."]);
});

it("reads attached files once each, and names those that it cannot read", async () => {
  const annotations = [`/Subtype /FileAttachment /Rect [0 0 9 9] /FS ${file("tides.txt", 5)}`];
  const { documents, notices } = await read([{ content: PLAIN, annotations }], {
    catalog: listing(file("tides.txt", 5), file("model.bin", 6)),
    streams: ["The tide is high.", "\0\0"],
  });
  expect(documents.map(({ location }) => location)).toEqual(["a.pdf", "a.pdf/tides.txt"]);
  expect(notices).toEqual([expect.stringMatching(/^a\.pdf\/model\.bin: not read/)]);
});

it("reads the files of a portfolio whose cover is blank", async () => {
  const { documents } = await read([""], {
    catalog: `/Collection << >> ${listing(file("wall.pdf", 5))}`,
    streams: [pdfFile([PLAIN])],
  });
  expect(documents).toMatchObject([{ location: "a.pdf/wall.pdf", text: expect.stringContaining("harbour wall") }]);
});

it("refuses an XFA form whose page only asks for another viewer", async () => {
  const form = { catalog: "/AcroForm << /Fields [] /XFA 5 0 R >>", streams: ["<xdp/>"] };
  await expect(read([text(50, 200, "Please wait, or get Adobe Reader.")], form)).rejects.toThrow("it is an XFA form");
  expect((await read([PLAIN], form)).notices).toEqual([expect.stringContaining("XFA form are left out")]);
});
