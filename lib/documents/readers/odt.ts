import type { Reader } from "./reader.js";

export const odtReader: Reader = {
  extensions: [".odt", ".ott"],
  version: 1,
  read: async (file, context) => (await import("./open-document/text-document.js")).readTextDocument(file, context),
};
