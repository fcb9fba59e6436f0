import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { WebLink } from "./web-link.js";

const parser = new MarkdownIt({ html: false, linkify: false }).disable(["image"]);

function jumpTo(label: string): void {
  const headings = [...document.querySelectorAll<HTMLElement>(".prose h4")];
  const heading = headings.find(({ textContent }) => textContent?.toLowerCase() === label);
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView();
}

function elementOf(token: Token, children: ComponentChildren[], anchors: ReadonlySet<string>): ComponentChildren {
  if (token.hidden) return children;
  if (token.type === "link_open") {
    const address = String(token.attrGet("href"));
    if (!anchors.has(address)) return <WebLink address={address}>{children}</WebLink>;
    return (
      <button type="button" class="cite" onClick={() => jumpTo(address.slice(1))}>
        {children}
      </button>
    );
  }
  // The view has its own h1.
  if (token.type === "heading_open") return h(`h${Math.min(6, Number(token.tag[1]) + 1)}`, { tabIndex: -1 }, children);
  return h(token.tag, null, children);
}

function leafOf(token: Token, anchors: ReadonlySet<string>): ComponentChildren {
  if (token.children) return nodesOf(token.children, anchors);
  if (token.tag === "code") return token.block ? <pre>{token.content}</pre> : <code>{token.content}</code>;
  if (token.type === "softbreak") return " ";
  return token.tag ? h(token.tag, null) : token.content;
}

function nodesOf(tokens: Token[], anchors: ReadonlySet<string>): ComponentChildren[] {
  const open: { token: Token; siblings: ComponentChildren[] }[] = [];
  let nodes: ComponentChildren[] = [];
  for (const token of tokens) {
    const parent = token.nesting < 0 && open.pop();
    if (parent) {
      parent.siblings.push(elementOf(parent.token, nodes, anchors));
      nodes = parent.siblings;
    } else if (token.nesting > 0) {
      open.push({ token, siblings: nodes });
      nodes = [];
    } else nodes.push(leafOf(token, anchors));
  }
  return nodes;
}

/** Tokens become elements one by one, so no text is ever read as HTML. */
export function Markdown({ text }: { text: string }) {
  const nodes = useMemo(() => {
    const anchors = [...text.matchAll(/^### (C\d+)$/gm)].map(([, label]) => `#${label?.toLowerCase()}`);
    return nodesOf(parser.parse(text, {}), new Set(anchors));
  }, [text]);
  return <div class="prose">{nodes}</div>;
}
