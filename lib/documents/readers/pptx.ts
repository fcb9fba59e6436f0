import type { Reader } from "./reader.js";

export const pptxReader: Reader = {
  extensions: [".pptx", ".pptm", ".ppsx", ".potx"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
