import { readFile } from "./read-file.js";
import { zip } from "./zip-file.js";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006";
const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006";
export const NAMESPACES = Object.entries({
  w: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
  w14: "http://schemas.microsoft.com/office/word/2010/wordml",
  m: `${OFFICE}/math`,
  r: `${OFFICE}/relationships`,
  mc: "http://schemas.openxmlformats.org/markup-compatibility/2006",
  v: "urn:schemas-microsoft-com:vml",
  o: "urn:schemas-microsoft-com:office:office",
  a: `${DRAWING}/main`,
  c: `${DRAWING}/chart`,
  dgm: `${DRAWING}/diagram`,
  wp: `${DRAWING}/wordprocessingDrawing`,
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(" ");

export const part = (root: string, content: string) => `<w:${root} ${NAMESPACES}>${content}</w:${root}>`;
export const run = (text: string, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content: string, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
export const line = (text: string, properties = "") => paragraph(run(text), properties);
export const docx = (body: string, parts: Record<string, string | Buffer> = {}) =>
  zip({ "word/document.xml": part("document", `<w:body>${body}</w:body>`), ...parts });

/** An element with only a value, such as `<w:ilvl w:val="1"/>`. */
export const set = (name: string, value: string | number) => `<w:${name} w:val="${value}"/>`;
export const style = (id: string, content: string, type = "paragraph") =>
  `<w:style w:type="${type}" w:styleId="${id}">${content}</w:style>`;
export const styles = (...all: string[]) => ({ "word/styles.xml": part("styles", all.join("")) });

export const fieldMark = (type: string, content = "", properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:fldChar w:fldCharType="${type}">${content}</w:fldChar></w:r>`;
export const code = (text: string) => `<w:r><w:instrText>${text}</w:instrText></w:r>`;
export const field = (instruction: string, result?: string) =>
  fieldMark("begin") + code(instruction) + (result ? fieldMark("separate") + result : "") + fieldMark("end");

/** Relationships as `[type, target]`, whose ids are their targets. */
export const relationships = (...links: string[][]) =>
  `<Relationships>${links.map(([type, target]) => `<Relationship Id="${target}" Type="${OFFICE}/relationships/${type}" Target="${target}"/>`).join("")}</Relationships>`;
export const linked = (...links: string[][]) => ({ "word/_rels/document.xml.rels": relationships(...links) });

/** The stored paragraphs of a body, and its notices without the file's name. */
export async function readWord(body: string | string[], parts = {}) {
  const { documents, notices } = await readFile("a.docx", docx([body].flat().join(""), parts));
  const lines = documents[0].text.trimEnd().split("\n\n");
  return { lines, documents, notices: notices.map((notice) => notice.replace("a.docx: ", "")) };
}

export const linesOf = async (body: string | string[], parts = {}) => (await readWord(body, parts)).lines;
