import type { Reader } from "./reader.js";

export const emlReader: Reader = {
  extensions: [".eml"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
