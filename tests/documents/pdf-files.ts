import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";

const md5 = (...parts) => createHash("md5").update(Buffer.concat(parts)).digest();
const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
const padded = (password) => Buffer.concat([Buffer.from(password), PADDING]).subarray(0, 32);

function rc4(key, data) {
  const state = [...Array(256).keys()];
  const swap = (a, b) => ([state[a], state[b]] = [state[b], state[a]]);
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + state[i] + key[i % key.length]) & 255;
    swap(i, j);
  }
  let j = 0;
  return Buffer.from(data).map((byte, at) => {
    const i = (at + 1) & 255;
    j = (j + state[i]) & 255;
    swap(i, j);
    return byte ^ state[(state[i] + state[j]) & 255];
  });
}

/** Text at a point of a 600 by 800 page, counted from its top. F1 is plain, F2 bold, F3 vertical Japanese, F4 Courier, and F5 to F7 symbols. */
export function text(x, y, words, { size = 10, font = "F1", turn = "1 0 0 1" } = {}) {
  const bytes = font === "F3" ? Buffer.from(words, "utf16le").swap16() : Buffer.from(words, "latin1");
  return `BT /${font} ${size} Tf ${turn} ${x} ${800 - y} Tm <${bytes.toString("hex")}> Tj ET\n`;
}

export const lines = (x, y, ...rows) => rows.map((row, at) => text(x, y + 12 * at, row)).join("");
export const rule = (x, y, toX, toY) => `${x} ${800 - y} m ${toX} ${800 - toY} l S\n`;

export const box = (x, y, width, height, paint = "f") => `${x} ${800 - y - height} ${width} ${height} re ${paint}\n`;

/**
 * A page is its drawing commands, `{ packed, filter }` for a ready stream, `{ scan }` for a grey image, or
 * `{ content, annotations }`. `streams` are the objects from 5 on, and object 4 is the layer /Off.
 */
export function pdfFile(pages, { info = "", password = undefined, catalog = "", streams = [] } = {}) {
  const owner = rc4(md5(padded("owner")).subarray(0, 5), padded(password ?? ""));
  const key = md5(padded(password ?? ""), owner, Buffer.from([252, 255, 255, 255]), Buffer.from("id")).subarray(0, 5);
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [4 0 R] /D << /OFF [4 0 R] >> >> ${catalog} >>`,
    "",
    `<< ${info} >>`,
    "<< /Type /OCG /Name (Draft) >>",
  ];
  const add = (object) => `${objects.push(object)} 0 R`;
  const stream = (entries, bytes) => {
    const own = md5(key, Buffer.from([objects.length + 1, 0, 0, 0, 0])).subarray(0, 10);
    const data = password === undefined ? bytes : rc4(own, bytes);
    return add(`<< ${entries} /Length ${data.length} >>\nstream\n${data.toString("latin1")}\nendstream`);
  };
  for (const bytes of streams) stream("", Buffer.from(bytes));
  const inPrivateBlock = stream(
    "",
    Buffer.from("1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <20> <ff> <f020> endbfrange"),
  );
  const symbols = (name) =>
    add(
      `<< /Subtype /TrueType /BaseFont /${name} /ToUnicode ${inPrivateBlock} /FirstChar 32 /Widths [${"600 ".repeat(224)}] >>`,
    );
  const latin = (name) => add(`<< /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`);
  const japanese = `<< /Subtype /CIDFontType0 /BaseFont /Mincho /FontDescriptor << /FontName /Mincho /Flags 4 >>
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>`;
  const vertical = add(
    `<< /Subtype /Type0 /BaseFont /Mincho /Encoding /UniJIS-UCS2-V /DescendantFonts [${japanese}] >>`,
  );
  const fonts = `/Font << /F1 ${latin("Helvetica")} /F2 ${latin("Helvetica-Bold")} /F3 ${vertical}
    /F4 ${latin("Courier")} /F5 ${symbols("ABCDEF+SymbolMT")} /F6 ${symbols("Wingdings-Regular")} /F7 ${symbols("Odd")} >>`;
  const kids = pages.map((page) => {
    const { scan, content = scan ? "" : page, annotations = [], filter = "/FlateDecode" } = page;
    const { packed = deflateSync(`${scan ? "q 600 0 0 200 0 500 cm /I Do Q\n" : ""}${content}`) } = page;
    const grey = "/Subtype /Image /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /FlateDecode";
    const image = scan ? `/I ${stream(`${grey} /Width 1200 /Height 400`, deflateSync(scan))}` : "";
    const contents = stream(`/Filter ${filter}`, packed);
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents ${contents}
      /Annots [${annotations.map((entries) => add(`<< ${entries} >>`)).join(" ")}]
      /Resources << ${fonts} /Properties << /Off 4 0 R >> /ExtGState << /Sheer << /ca 0.4 >> >> /XObject << ${image} >> >> >>`);
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;
  const [o, u] = [owner, rc4(key, PADDING)].map((bytes) => bytes.toString("hex"));
  const lock =
    password === undefined ? "" : `/Encrypt ${add(`<< /Filter /Standard /V 1 /R 2 /P -4 /O <${o}> /U <${u}> >>`)}`;
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `<< /Size ${objects.length + 1} /Root 1 0 R /Info 3 0 R /ID [(id) (id)] ${lock} >>`;
  return Buffer.from(`${file}${table}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}
