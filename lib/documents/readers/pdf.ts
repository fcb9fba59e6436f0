import type { Reader } from "./reader.js";

export const pdfReader: Reader = {
  extensions: [".pdf"],
  version: 3,
  async read(file, context) {
    const { readPdf } = await import("../pdf/read-pdf.js");
    return readPdf(file, context);
  },
};
