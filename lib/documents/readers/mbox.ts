import type { Reader } from "./reader.js";

export const mboxReader: Reader = {
  extensions: [".mbox"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
