import type { Reader } from "./reader.js";

export const xlsxReader: Reader = {
  extensions: [".xlsx", ".xlsm", ".xltx", ".xltm"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
