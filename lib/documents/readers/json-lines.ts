import { ResearchError } from "../../errors.js";
import { parseJsonLines } from "../json-lines.js";
import { decodeText } from "../read-text.js";
import type { Reader } from "./reader.js";
import { recordDocument } from "./text.js";

export const jsonLinesReader: Reader = {
  extensions: [".jsonl", ".ndjson"],
  version: 1,
  async read({ path, location, bytes }) {
    return parseJsonLines(decodeText({ path, bytes }), location).map(({ line, value }) => {
      const place = `${location}, line ${line}`;
      const { text, ...fields } = value;
      if (typeof text !== "string" && text !== null) {
        const problem = text === undefined ? 'there is no "text" field' : '"text" is not a string';
        throw new ResearchError("source-unreadable", `${place}: ${problem}.`, {
          hint: 'Give each line its document as {"text": "…"}. The other fields are optional.',
        });
      }
      return recordDocument({ path, location }, line, text ?? "", fields);
    });
  },
};
