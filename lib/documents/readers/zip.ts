import type { Reader } from "./reader.js";

export const zipReader: Reader = {
  extensions: [".zip"],
  version: 1,
  async read(file, context) {
    const { readArchive } = await import("./zip/read-archive.js");
    return readArchive(file, context);
  },
};
