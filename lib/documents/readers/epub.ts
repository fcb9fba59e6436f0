import type { Reader } from "./reader.js";
import { wholeFile } from "./text.js";

export const epubReader: Reader = {
  extensions: [".epub"],
  version: 1,
  async read(file, context) {
    const { readBook } = await import("./epub/read-book.js");
    const { text, fields } = await readBook(file, context);
    return [{ ...wholeFile(file, text), fields }];
  },
};
