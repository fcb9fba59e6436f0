import type { Reader } from "./reader.js";

export const odtReader: Reader = {
  extensions: [".odt", ".ott"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
