import { cleanLine } from "../../lib/documents/clean-text.js";

export const cut = (text: string, characters: number) =>
  text.length > characters ? `${text.slice(0, characters).replace(/[\uD800-\uDBFF]$/, "")}…` : text;

/** One line of bounded length, so that a document's text cannot pass for a line of the result. */
export const clip = (text: string, characters: number) => cut(cleanLine(text), characters);
