import { zip } from "./zip-file.js";

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export const relationships = (targets) =>
  `<Relationships>${targets
    .map(([type, target], at) => `<Relationship Id="r${at}" Type="${RELATED}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

/** A number, text (`*bold*`), nothing, or a cell's own XML. */
function excelCell(value) {
  if (typeof value === "number") return `<c><v>${value}</v></c>`;
  if (!value || value.startsWith("<")) return value || "<c/>";
  const [, star, text] = /^(\*?)(.*)\1$/s.exec(value);
  return `<c t="inlineStr" s="${star.length}"><is><t>${escaped(text)}</t></is></c>`;
}

/** Cell styles 1, 2 and 3 are bold, struck and in the Symbol font. `formats`, ids or patterns, follow from 4. */
function excelStyles(formats, more) {
  const fonts = ["", "<b/>", "<strike/>", '<name val="Symbol"/>'];
  const idOf = (format, at) => (typeof format === "number" ? format : 164 + at);
  const own = formats.map((one, at) => (one.length ? `<numFmt numFmtId="${164 + at}" formatCode='${one}'/>` : ""));
  return `<styleSheet ${MAIN}><numFmts>${own.join("")}</numFmts>
    <fonts>${fonts.map((font) => `<font>${font}</font>`).join("")}</fonts><cellXfs>
    ${fonts.map((_, at) => `<xf fontId="${at}"/>`).join("")}
    ${formats.map((one, at) => `<xf numFmtId="${idOf(one, at)}"/>`).join("")}${more}</cellXfs></styleSheet>`;
}

/** A sheet is its rows, or `{ rows, hiddenRows, before, after, state }`. */
export function xlsx(sheets, { formats = [], styles = "", strings = "", settings = "", parts = {} } = {}) {
  const all = Object.entries(sheets).map(([name, sheet]) => ({ name, ...(sheet.rows ? sheet : { rows: sheet }) }));
  const sheetXml = ({ rows, hiddenRows = [], before = "", after = "" }) =>
    `<worksheet ${MAIN}>${before}<sheetData>${rows
      .map(
        (row, at) => `<row r="${at + 1}" hidden="${hiddenRows.includes(at + 1)}">${row.map(excelCell).join("")}</row>`,
      )
      .join("")}</sheetData>${after}</worksheet>`;
  const listed = all.map(({ name, state = "visible" }, at) => `<sheet name="${name}" state="${state}" r:id="r${at}"/>`);
  return zip({
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATED}">${settings}<sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...all.map((_, at) => ["worksheet", `sheet${at + 1}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "/xl/strings.xml"],
    ]),
    "xl/styles.xml": excelStyles(formats, styles),
    "xl/strings.xml": `<sst ${MAIN}>${strings}</sst>`,
    ...Object.fromEntries(all.map((sheet, at) => [`xl/sheet${at + 1}.xml`, sheetXml(sheet)])),
    ...parts,
  });
}

const OPEN = Object.entries({
  ...{ office: "office", table: "table", text: "text", style: "style", draw: "drawing", number: "datastyle" },
  ...{ fo: "xsl-fo-compatible", form: "form", chart: "chart" },
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(" ");

export const odsCell = (content, attributes = "") =>
  `<table:table-cell ${attributes}>${content.startsWith("<") ? content : `<text:p>${content}</text:p>`}</table:table-cell>`;

export function odsRow(values, attributes = "") {
  const cells = values.map(String).map((value) => {
    if (!value || value.startsWith("<")) return value || "<table:table-cell/>";
    const [, star, text] = /^(\*?)(.*)\1$/s.exec(value);
    return odsCell(escaped(text), star && 'table:style-name="bold"');
  });
  return `<table:table-row ${attributes}>${cells.join("")}</table:table-row>`;
}

export const odsStyle = (name, family, properties) =>
  `<style:style style:name="${name}" style:family="${family}"><style:text-properties ${properties}/></style:style>`;

const openContent = (body, styles = "") =>
  `<office:document-content ${OPEN}><office:automatic-styles>${styles}</office:automatic-styles>
    <office:body>${body}</office:body></office:document-content>`;

/** A row is a list of values, or its own XML. A table's style has the table's name. */
export function ods(sheets, { styles = "", parts = {} } = {}) {
  const tables = Object.entries(sheets).map(
    ([name, rows]) =>
      `<table:table table:name="${name}" table:style-name="${name}">${rows.map((row) => (Array.isArray(row) ? odsRow(row) : row)).join("")}</table:table>`,
  );
  const bold = odsStyle("bold", "table-cell", 'fo:font-weight="bold"');
  const body = `<office:spreadsheet>${tables.join("")}</office:spreadsheet>`;
  return zip({ "content.xml": openContent(body, bold + styles), ...parts });
}
