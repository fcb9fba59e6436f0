import type { Reader } from "./reader.js";

export const csvReader: Reader = {
  extensions: [".csv", ".tsv"],
  version: 3,
  read: async (file, context) => (await import("./tables/delimited-documents.js")).delimitedDocuments(file, context),
};
