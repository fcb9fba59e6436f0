import type { Reader } from "./reader.js";
import { wholeFile } from "./text.js";

export const docxReader: Reader = {
  extensions: [".docx", ".docm", ".dotx", ".dotm"],
  version: 2,
  async read(file, context) {
    const [{ unpackXml }, { wordText }] = await Promise.all([import("./zip/unpack.js"), import("./docx/word-text.js")]);
    const { text, heading, fields } = await wordText(await unpackXml(file, context));
    const whole = wholeFile(file, text);
    return [{ ...whole, fields, fallbackTitle: heading ?? whole.fallbackTitle }];
  },
};
