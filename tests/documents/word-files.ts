import { zip } from "./zip-file.js";

const NAMESPACES = Object.entries({
  w: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
  m: "http://schemas.openxmlformats.org/officeDocument/2006/math",
  mc: "http://schemas.openxmlformats.org/markup-compatibility/2006",
  v: "urn:schemas-microsoft-com:vml",
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(" ");

export const part = (root: string, content: string) => `<w:${root} ${NAMESPACES}>${content}</w:${root}>`;
export const run = (text: string, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content: string, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
export const docx = (body: string, parts: Record<string, string> = {}) =>
  zip({ "word/document.xml": part("document", `<w:body>${body}</w:body>`), ...parts });
