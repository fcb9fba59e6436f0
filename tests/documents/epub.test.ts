import { expect, it } from "vitest";
import { readFile, textOf } from "./read-file.js";
import { zip } from "./zip-file.js";

const xhtml = (body) =>
  `<?xml version="1.0" encoding="UTF-8"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>
  <link rel="stylesheet" href="../css/book.css"/></head><body>${body}</body></html>`;

/** Chapters are listed in the manifest backwards, so that only the spine gives their order. `null` is a missing one. */
function book(chapters, { metadata = "", parts = {} } = {}) {
  const items = chapters.map(
    (_, at) => `<item id="c${at}" href="text/ch%20${at}.xhtml" media-type="application/xhtml+xml"/>`,
  );
  const spine = chapters.map((_, at) => `<itemref idref="c${at}"/>`);
  const files = chapters.flatMap((body, at) => (body === null ? [] : [[`OPS/text/ch ${at}.xhtml`, xhtml(body)]]));
  return zip({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    "OPS/book.opf": `<package><metadata>${metadata}</metadata><manifest>${items.reverse().join("")}</manifest><spine>${spine.join("")}</spine></package>`,
    ...Object.fromEntries(files.reverse()),
    ...parts,
  });
}

const encrypting = (...names) => ({
  parts: {
    "META-INF/encryption.xml": `<encryption>${names.map((name) => `<enc:CipherReference URI="${name}"/>`).join("")}</encryption>`,
  },
});

it("reads every chapter whole, in the order of the spine", async () => {
  const chapters = [
    '<img src="cover.jpg"/>',
    '<h1>Tides</h1><p>It rose by 4<span epub:type="pagebreak">17</span> cm.</p><aside class="sidebar">Pilots agree.</aside>',
    "<p><ruby>潮<rt>しお</rt></ruby>が満ちる</p>",
  ];
  const { documents, notices } = await readFile("a.epub", book(chapters));
  expect(documents.map(({ text }) => text)).toEqual(["# Tides\n\nIt rose by 4 cm.\n\nPilots agree.\n\n潮が満ちる\n"]);
  expect(notices).toEqual([]);
});

it("takes its fields from the package", async () => {
  const metadata = `<dc:title>A series</dc:title><dc:title id="t">Tides</dc:title><meta refines="#t" property="title-type">main</meta>
    <dc:creator>Unknown</dc:creator><dc:creator>Ann Ebb</dc:creator><dc:creator opf:role="ill">Al Ink</dc:creator><dc:creator opf:role="aut">Bo Flow</dc:creator>
    <dc:publisher>Port Press</dc:publisher><dc:date opf:event="modification">2025-01-02</dc:date><dc:date>2019-03-15</dc:date>`;
  const [document] = (await readFile("a.epub", book(["Text."], { metadata }))).documents;
  expect(document).toMatchObject({ title: "Tides", author: "Ann Ebb; Bo Flow", publisher: "Port Press" });
  expect(document.publishedAt).toContain("2019-03-15");
});

it("applies its style sheets, and those that they import", async () => {
  const parts = {
    "OPS/css/book.css": '@import url("more.css"); .old { text-decoration: line-through } .up { vertical-align: super }',
    "OPS/css/more.css": '@import "book.css"; p.draft { display: none }',
  };
  const body =
    '<p>Give <span class="old">30</span>60 days for 10<span class="up">6</span>.</p><p class="draft">No dogs.</p>';
  expect(await textOf("a.epub", book([body], { parts }))).toBe("Give 60 days for 10^6.");
});

it("puts notes after the chapter that cites them", async () => {
  const chapters = [
    '<p>It rose 4<a epub:type="noteref" href="#n">1</a>.</p><aside hidden="" epub:type="footnote" id="n"><p>1. In cm.</p></aside><p>More.</p>',
    '<p><a id="r"/>It fell<sup><a href="ch%202.xhtml#e">1</a></sup>.</p>',
    '<h1>Notes</h1><p><a id="e" href="ch%201.xhtml#r"><sup>1</sup></a> In May.</p><p>Never cited.</p>',
  ];
  expect((await textOf("a.epub", book(chapters))).split("\n\n")).toEqual([
    "It rose 4[^1].",
    "More.",
    "[^1]: In cm.",
    "It fell[^1].",
    "[^1]: In May.",
    "# Notes",
    "Never cited.",
  ]);
});

it("tells of missing chapters, pictures and drawings", async () => {
  const drawing = "<p>Two.</p><svg><text>The basin is four metres deep</text></svg>";
  const { documents, notices } = await readFile(
    "a.epub",
    book(["<p>One.</p>", null, '<img src="scan.png"/>', drawing]),
  );
  expect(documents[0].text).toBe("One.\n\nTwo.\n");
  expect(notices).toEqual([
    "a.epub: OPS/text/ch 1.xhtml: not read, since the book lacks a part that it lists.",
    "a.epub: Any text on 1 page of only pictures was left out.",
    "a.epub: The text of 1 drawing was left out.",
  ]);
});

it("refuses DRM, but not hidden fonts", async () => {
  await expect(readFile("a.epub", book(["x"], encrypting("OPS/text/ch%200.xhtml")))).rejects.toThrow(
    "protected by DRM",
  );
  expect(await textOf("a.epub", book(["Text."], encrypting("OPS/font.otf")))).toBe("Text.");
});

it("refuses a chapter that is nested past all use", () =>
  expect(readFile("a.epub", book(["Text.", "<div>".repeat(100_000)]))).rejects.toThrow("nested too deeply"));
