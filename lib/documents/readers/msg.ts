import type { Reader } from "./reader.js";

export const msgReader: Reader = {
  extensions: [".msg"],
  version: 1,
  async read(file, context) {
    const [{ parseMsg }, { mailDocuments }] = await Promise.all([
      import("./mail/parse-msg.js"),
      import("./mail/mail-documents.js"),
    ]);
    return mailDocuments(file, [await parseMsg(file, context)], context);
  },
};
