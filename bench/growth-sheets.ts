import { zipSync } from "fflate";
import { times } from "./growth-inputs.js";

const HEADERS = ["Order", "Customer", "Region", "Date", "Units", "Price", "Margin", "Note"];
const RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/** General, the short date, two decimals with thousands, and a percentage. */
const FORMATS = [0, 14, 4, 10];

/** Text, or a number with its place in FORMATS and how it is displayed. */
type Value = string | [number, number, string];

const zip = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)])), { level: 1 });

function order(index: number): Value[] {
  const [id, day, price, margin] = [index + 1, index % 900, (index * 7919) % 900_000, (index * 31) % 10_000];
  const whole = (value: number): Value => [value, 0, `${value}`];
  return [
    ...[whole(id), `Customer ${index % 5000}`, index % 2 ? "North" : "South"],
    [45_292 + day, 1, new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10)],
    whole(index % 77),
    [price / 100, 2, (price / 100).toFixed(2)],
    [margin / 10_000, 3, `${(margin / 100).toFixed(2)}%`],
    `Sent by road to depot ${id}`,
  ];
}

function xlsx(count: number): Uint8Array {
  const strings = new Map<string, number>();
  const rows = [HEADERS, ...times(count, order)].map((values, index) => {
    const cells = values.map((value, column) => {
      const place = `r="${"ABCDEFGH"[column]}${index + 1}"`;
      if (typeof value !== "string") return `<c ${place} s="${value[1]}"><v>${value[0]}</v></c>`;
      if (!strings.has(value)) strings.set(value, strings.size);
      return `<c ${place} t="s"><v>${strings.get(value)}</v></c>`;
    });
    return `<row r="${index + 1}">${cells.join("")}</row>`;
  });
  const links = (...types: string[]) =>
    `<Relationships>${types.map((type) => `<Relationship Id="${type}" Type="${RELATED}/${type}" Target="${type}.xml"/>`).join("")}</Relationships>`;
  return zip({
    "_rels/.rels": links("officeDocument"),
    "_rels/officeDocument.xml.rels": links("worksheet", "styles", "sharedStrings"),
    "officeDocument.xml": `<workbook xmlns:r="${RELATED}"><sheets><sheet name="Orders" r:id="worksheet"/></sheets></workbook>`,
    "styles.xml": `<styleSheet><cellXfs>${FORMATS.map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    "sharedStrings.xml": `<sst>${[...strings.keys()].map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`,
    "worksheet.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
  });
}

/** As wordy as LibreOffice writes it. */
function ods(count: number): Uint8Array {
  const cell = (value: Value) => {
    const [type, stored, shown] =
      typeof value === "string" ? ["string", "", value] : ["float", ` office:value="${value[0]}"`, value[2]];
    return `<table:table-cell office:value-type="${type}"${stored} calcext:value-type="${type}"><text:p>${shown}</text:p></table:table-cell>`;
  };
  const rows = [HEADERS, ...times(count, order)].map(
    (values) => `<table:table-row table:style-name="ro1">${values.map(cell).join("")}</table:table-row>`,
  );
  return zip({
    "content.xml": `<office:document-content><office:body><office:spreadsheet><table:table table:name="Orders">
      ${rows.join("")}</table:table></office:spreadsheet></office:body></office:document-content>`,
  });
}

/** Workbooks with one sheet of eight columns, by their count of rows. */
export const ORDER_BOOKS = { xlsx, ods };
