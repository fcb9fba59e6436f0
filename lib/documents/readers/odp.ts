import type { Reader } from "./reader.js";

export const odpReader: Reader = {
  extensions: [".odp", ".otp"],
  version: 1,
  read: async (file, context) => (await import("./open-document/presentation.js")).readPresentation(file, context),
};
