import { zip } from "./zip-file.js";

const BASE = "http://schemas.openxmlformats.org";
const NAMESPACES = Object.entries({
  a: `${BASE}/drawingml/2006/main`,
  c: `${BASE}/drawingml/2006/chart`,
  cx: "http://schemas.microsoft.com/office/drawing/2014/chartex",
  dgm: `${BASE}/drawingml/2006/diagram`,
  p: `${BASE}/presentationml/2006/main`,
  r: `${BASE}/officeDocument/2006/relationships`,
  m: `${BASE}/officeDocument/2006/math`,
  mc: `${BASE}/markup-compatibility/2006`,
  a14: "http://schemas.microsoft.com/office/drawing/2010/main",
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(" ");

export const part = (name, content, attributes = "") => `<${name} ${NAMESPACES} ${attributes}>${content}</${name}>`;
export const sheet = (name, shapes, attributes = "", after = "") =>
  part(name, `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>${after}`, attributes);
export const slide = (shapes, attributes = "") => sheet("p:sld", shapes, attributes);

/** Each link is a type and a target, and its id is `r` and its index. */
export const links = (...all) =>
  `<Relationships xmlns="${BASE}/package/2006/relationships">${all
    .map(([type, target], at) => `<Relationship Id="r${at}" Type="${BASE}/relationships/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

export const run = (text, attributes = "", properties = "") =>
  `<a:r><a:rPr ${attributes}>${properties}</a:rPr><a:t>${text}</a:t></a:r>`;
export const paragraph = (content, properties = "", level = 0) =>
  `<a:p><a:pPr lvl="${level}">${properties}</a:pPr>${content.startsWith("<") ? content : run(content)}</a:p>`;

export function shape(content, { placeholder = "", at = undefined, attributes = "", style = "" } = {}) {
  const place = at ? `<a:xfrm><a:off x="${at[0]}" y="${at[1]}"/><a:ext cx="${at[2]}" cy="${at[3]}"/></a:xfrm>` : "";
  return `<p:sp><p:nvSpPr><p:cNvPr ${attributes}/><p:nvPr>${placeholder && `<p:ph ${placeholder}/>`}</p:nvPr></p:nvSpPr>
    <p:spPr>${place}</p:spPr><p:txBody><a:lstStyle>${style}</a:lstStyle>
    ${content.startsWith("<a:p>") ? content : paragraph(content)}</p:txBody></p:sp>`;
}

export const frame = (content) =>
  `<p:graphicFrame><p:nvGraphicFramePr/><a:graphic><a:graphicData>${content}</a:graphicData></a:graphic></p:graphicFrame>`;

/** A presentation of 1,000 by 1,000. Its slides are `ppt/slides/a.xml`, `b.xml` and so on, stored last to first. */
export function pptx(slides, parts = {}, attributes = "") {
  const names = slides.map((_, at) => `slides/${String.fromCharCode(97 + at)}.xml`).reverse();
  const ids = slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="r${slides.length - 1 - at}"/>`).join("");
  return zip({
    "_rels/.rels": links(["officeDocument", "/ppt/presentation.xml"]),
    "ppt/presentation.xml": part(
      "p:presentation",
      `<p:sldIdLst>${ids}</p:sldIdLst><p:sldSz cx="1000" cy="1000"/>`,
      attributes,
    ),
    "ppt/_rels/presentation.xml.rels": links(...names.map((name) => ["slide", name])),
    ...Object.fromEntries(names.map((name, at) => [`ppt/${name}`, slides.at(-1 - at)])),
    ...parts,
  });
}
