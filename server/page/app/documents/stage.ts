import type { ApiDocument } from "../../../../schemas/api/documents.js";

/** It has been read, and can be asked about while its vectors are made. */
export const isSearchable = (document: ApiDocument | undefined) =>
  document?.status === "processing" && document.foundBy.includes("keywords");

/** Any other error of a completed document says why it has no vectors. */
export const isOfReading = ({ code }: { code: string }) => /^(?:source|input)-/.test(code);
