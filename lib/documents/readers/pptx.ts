import type { Reader } from "./reader.js";

export const pptxReader: Reader = {
  extensions: [".pptx", ".pptm", ".ppsx", ".potx"],
  version: 1,
  read: async (file, context) => (await import("./pptx/presentation.js")).readPresentation(file, context),
};
