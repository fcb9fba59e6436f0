import type { Reader } from "./reader.js";

export const odsReader: Reader = {
  extensions: [".ods", ".ots"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
