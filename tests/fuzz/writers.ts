import { stringify as table } from "csv-stringify/sync";
import { stringify as yaml } from "yaml";
import { jsonLines } from "../support/scratch.js";

const delimited = (delimiter, quoted) => (rows) => table(rows, { header: true, delimiter, quoted });

/** Ways to write rows with the same keys, by a file name that suits each. */
export const RECORD_WRITERS = {
  "lines.jsonl": jsonLines,
  "fenced.jsonl": (rows) => `\`\`\`json\n${jsonLines(rows)}\`\`\`\n`,
  "commas.csv": delimited(",", false),
  "quoted.csv": delimited(",", true),
  "semicolons.csv": delimited(";", false),
  "stated.csv": (rows) => `sep=;\n${delimited(";", false)(rows)}`,
  "tabs.tsv": delimited("\t", false),
};

export const TREE_WRITERS = {
  "block.yaml": (tree) => yaml(tree),
  "folded.yaml": (tree) => yaml(tree, { lineWidth: 20, minContentWidth: 0, directives: true }),
  "flow.yaml": (tree) => yaml(tree, { collectionStyle: "flow" }),
  "compact.json": (tree) => JSON.stringify(tree),
  "indented.json": (tree) => JSON.stringify(tree, null, "\t"),
};
