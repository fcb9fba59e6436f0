import type { Reader } from "./reader.js";
import { wholeFile } from "./text.js";

export const htmlReader: Reader = {
  extensions: [".html", ".htm", ".xhtml", ".xml", ".rss", ".atom"],
  version: 4,
  async read(file, { notify }) {
    const { readPage } = await import("./html/read-page.js");
    const { text, fields } = readPage(file, notify);
    return [{ ...wholeFile(file, text), fields }];
  },
};
