import { asPlainText } from "../../lib/text/markdown.js";

/** A comparison's Markdown for a terminal. */
export const comparisonLines = (markdown: string): string[] =>
  markdown
    .trimEnd()
    .replace(/^## (.*)\n/gm, "$1:")
    .replace(/\n>?\n(?=> )/g, "\n")
    .split("\n")
    .map((line) => asPlainText(line.replace(/^> /, "  ")));
