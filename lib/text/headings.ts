import type { Span } from "./sentences.js";
import { lengthInWords, oneLine } from "./terms.js";

const MAX_BARE_HEADING_WORDS = 3;

/** A Markdown heading, the title, or a few words with no figure or stop, which is how a PDF's headings arrive. */
export function isHeading({ text, title }: { text: string; title: string | null }, { start, end }: Span): boolean {
  const line = oneLine(text.slice(start, end));
  if (/(?:^|\n)#{1,6} +$/.test(text.slice(Math.max(0, start - 9), start))) return true;
  if (/[.。!！]$/.test(line)) return false;
  return line === title || (lengthInWords(line) <= MAX_BARE_HEADING_WORDS && !/[\p{N}:：|]/u.test(line));
}
