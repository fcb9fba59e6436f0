import type { Reader } from "./reader.js";

export const zipReader: Reader = {
  extensions: [".zip"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
