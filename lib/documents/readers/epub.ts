import type { Reader } from "./reader.js";

export const epubReader: Reader = {
  extensions: [".epub"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
