import type { Reader } from "./reader.js";

export const msgReader: Reader = {
  extensions: [".msg"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
