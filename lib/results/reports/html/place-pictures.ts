import type { Picture } from "../../pictures/picture.js";
import { svgOf } from "../../pictures/svg.js";
import { escapeHtml, htmlToken, type Token } from "./parse-markdown.js";

const figureOf = (picture: Picture) =>
  `<figure class="picture">${svgOf(picture)}<figcaption>${escapeHtml(picture.caption)}</figcaption></figure>\n`;

/** The report's tokens, with each picture after the first whole block that cites one of its claims. */
export function withPictures(tokens: readonly Token[], pictures: readonly Picture[]): Token[] {
  const waiting = new Set(pictures);
  const cited = new Set<unknown>();
  return tokens.flatMap((token) => {
    for (const child of token.children ?? []) cited.add(child.attrGet("href"));
    if (token.level > 0 || token.nesting !== -1) return token;
    const due = [...waiting].filter(({ labels }) => labels.some((label) => cited.has(`#${label.toLowerCase()}`)));
    for (const picture of due) waiting.delete(picture);
    return [token, ...due.map((picture) => htmlToken(figureOf(picture)))];
  });
}
