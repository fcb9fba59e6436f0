import { zip } from "./zip-file.js";

const OASIS = {
  office: "office",
  style: "style",
  text: "text",
  table: "table",
  form: "form",
  chart: "chart",
  meta: "meta",
  presentation: "presentation",
  draw: "drawing",
  number: "datastyle",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
};
const NAMESPACES = [
  ...Object.entries(OASIS).map(
    ([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  ),
  'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/"',
  'xmlns:loext="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0"',
  'xmlns:field="urn:openoffice:names:experimental:ooo-ms-interop:xmlns:field:1.0"',
].join(" ");

export const part = (content) => `<office:document-content ${NAMESPACES}>${content}</office:document-content>`;
export const content = (kind, body, automatic = "") =>
  part(
    `<office:automatic-styles>${automatic}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body>`,
  );

export const openDocument = (kind, body, { automatic = "", styles = "", masters = "", parts = {} } = {}) =>
  zip({
    "content.xml": content(kind, body, automatic),
    "styles.xml":
      part(`<office:font-face-decls><style:font-face style:name="F1" svg:font-family="'Symbol'"/></office:font-face-decls>
      <office:styles>${styles}</office:styles><office:master-styles>${masters}</office:master-styles>`),
    ...parts,
  });

export const p = (text, style = "") => `<text:p text:style-name="${style}">${text}</text:p>`;
export const span = (text, style) => `<text:span text:style-name="${style}">${text}</text:span>`;
export const style = (name, properties, { family = "text", parent = "" } = {}) =>
  `<style:style style:name="${name}" style:family="${family}" style:parent-style-name="${parent}"><style:text-properties ${properties}/></style:style>`;
export const list = (attributes, ...items) =>
  `<text:list ${attributes}>${items.map((item) => `<text:list-item>${item}</text:list-item>`).join("")}</text:list>`;
export const cell = (text, attributes = "") => `<table:table-cell ${attributes}>${p(text)}</table:table-cell>`;
export const row = (...cells) => `<table:table-row>${cells.join("")}</table:table-row>`;
export const object = (name) => `<draw:frame><draw:object xlink:href="./${name}"/><draw:image/></draw:frame>`;
