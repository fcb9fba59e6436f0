import type { Span } from "../../../schemas/api/report.js";
import type { VerifiedClaim } from "../../../schemas/claims.js";
import { linkTarget } from "../../text/markdown.js";
import type { SourceNames } from "../exports/handout/readable-names.js";
import type { Token } from "../reports/html/parse-markdown.js";
import type { References } from "../reports/html/references.js";
import { outletOf } from "../reports/quote-view.js";
import type { QuoteIndex } from "./quote-index.js";

export interface Citer {
  references: References;
  index: QuoteIndex;
  names: SourceNames;
}

export const hrefOf = (token: Token) => (token.type === "link_open" ? String(token.attrGet("href")) : "");

export const claimsIn = (line: Token, { references }: Citer) =>
  (line.children ?? []).flatMap((token) => references.claimAt(hrefOf(token)) ?? []);

export const wordsOf = (spans: readonly Span[]) => spans.map(({ text }) => text).join("");

/**
 * A paragraph or a cell, about these claims. Only a link becomes a citation, and the report escapes every bracket of a
 * document's, so a document's own marks stay text.
 */
export function readSpans({ children, content }: Token, about: readonly VerifiedClaim[], citer: Citer): Span[] {
  if (!children) return [{ text: content, style: "code" }];
  const { references, index, names } = citer;
  const styles: Span["style"][] = [];
  let [href, before] = ["", ""];

  function linked(text: string): Partial<Span> {
    const claim = references.claimAt(href);
    if (claim) return { claim: claim.label };
    const source = references.sourceAt(href, [text]);
    if (!source) return linkTarget(href) ? { url: href } : {};
    const quoted = references.quoteIn(before, source, about[0]);
    const quotes = quoted ? [index.of(quoted.item)] : index.ofSource(source, about);
    return { quotes, ...(text === outletOf(source) && { text: names.outlet(source) }) };
  }

  return children.flatMap((token): Span | [] => {
    if (token.type === "link_open" || token.type === "link_close") href = hrefOf(token);
    if (token.type === "link_close") before = "";
    if (token.type === "strong_open" || token.type === "em_open") styles.push(token.tag as Span["style"]);
    if (token.type === "strong_close" || token.type === "em_close") styles.pop();
    const text = token.type.endsWith("break") ? " " : token.content;
    if (!text) return [];
    if (!href) before += text;
    const style = token.type === "code_inline" ? "code" : styles.at(-1);
    return { text, ...(style && { style }), ...(href && linked(text)) };
  });
}
