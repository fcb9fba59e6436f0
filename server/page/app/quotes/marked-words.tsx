import { type ComponentChildren, h } from "preact";
import type { Stretch } from "./text-blocks.js";

export interface MarkedText {
  text: string;
  quote: Stretch;
}

/** An escape, a link, code, or emphasis. One star or underscore inside a word or a sum is no emphasis. */
const MARKUP =
  /\\([\\`*_[\]<>|~#])|!?\[([^\]\n]+)\]\((?:https?:|[./#])[^)\s]*\)|`([^`\n]+)`|(\*\*|~~)(?=\S)(.+?)(?<=\S)\4(?!\*)|(?<![\p{L}\p{N}*_])(__|[*_])(?=[^\s*_])(.+?)(?<=\S)\6(?![\p{L}\p{N}*_])/dgsu;
const TAGS: Record<string, string> = { "**": "strong", __: "strong", "~~": "s", "*": "em", _: "em" };

/** The words of a stretch as they stand, with those of the quote marked. */
export function markedAsIs({ text, quote }: MarkedText, { start, end }: Stretch): ComponentChildren {
  const [from, to] = [Math.max(start, quote.start), Math.min(end, quote.end)];
  if (from >= to) return text.slice(start, end);
  return [text.slice(start, from), <mark key={from}>{text.slice(from, to)}</mark>, text.slice(to, end)];
}

/** The same without the marks of Markdown, which a stored text keeps. */
export function markedWords(marked: MarkedText, { start, end }: Stretch): ComponentChildren[] {
  const nodes: ComponentChildren[] = [];
  let at = start;
  for (const found of marked.text.slice(start, end).matchAll(MARKUP)) {
    const [from = 0, to = 0] = found.indices?.findLast(Boolean) ?? [];
    const inner = { start: start + from, end: start + to };
    const tag = TAGS[found[4] ?? found[6] ?? ""];
    nodes.push(
      markedAsIs(marked, { start: at, end: start + found.index }),
      tag ? h(tag, null, markedWords(marked, inner)) : markedAsIs(marked, inner),
    );
    at = start + found.index + found[0].length;
  }
  return [...nodes, markedAsIs(marked, { start: at, end })];
}
