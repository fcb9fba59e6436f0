import MarkdownIt, { type Token } from "markdown-it";

export type { Token };

// Nothing in the Markdown may become a tag of its own choosing, or load anything.
const parser = new MarkdownIt({ html: false, linkify: false }).disable(["image", "autolink"]);

export const parseMarkdown = (markdown: string): Token[] => parser.parse(markdown, {});
export const renderTokens = (tokens: Token[]): string => parser.renderer.render(tokens, parser.options, {});
export const escapeHtml = (text: string): string => parser.utils.escapeHtml(text);

/** The words of a run of tokens, without their markup. */
export const wordsIn = (tokens: readonly Token[]): string =>
  tokens.map(({ type, content, children }) => (type === "text" ? content : wordsIn(children ?? []))).join("");

/** Makes a token render as this HTML, which the caller has escaped. */
export function replaceWith(token: Token, html: string): void {
  Object.assign(token, { type: "html_inline", content: html, hidden: false });
}

/** A token of this HTML, which the caller has escaped. */
export const htmlToken = (html: string): Token =>
  Object.assign(new MarkdownIt.Token("html_inline", "", 0), { content: html });

/** What comes before the first heading of a level, and each such heading with what follows it. */
export function splitAt(tokens: readonly Token[], tag: "h1" | "h2" | "h3") {
  const starts = tokens.flatMap((token, at) => (token.type === "heading_open" && token.tag === tag ? [at] : []));
  return {
    lead: tokens.slice(0, starts[0]),
    parts: starts.map((start, index) => ({
      title: wordsIn(tokens.slice(start, start + 3)),
      tokens: tokens.slice(start + 3, starts[index + 1]),
    })),
  };
}
