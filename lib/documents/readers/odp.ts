import type { Reader } from "./reader.js";

export const odpReader: Reader = {
  extensions: [".odp", ".otp"],
  version: 1,
  read: () => Promise.reject(new Error("This format has no reader yet")),
};
