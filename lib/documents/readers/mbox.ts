import type { Reader } from "./reader.js";

export const mboxReader: Reader = {
  extensions: [".mbox"],
  version: 1,
  async read(file, context) {
    const [{ parseMbox }, { mailDocuments }] = await Promise.all([
      import("./mail/parse-mbox.js"),
      import("./mail/mail-documents.js"),
    ]);
    return mailDocuments(file, await parseMbox(file, context), context);
  },
};
