import { codePointsIn } from "./code-points.js";
import type { Span } from "./sentences.js";

/** A span with up to `reach` code units on each side, in whole lines where it can. `charStart` counts code points. */
export function excerptAround(text: string, span: Span, reach: number): { text: string; charStart: number } {
  const outsidePair = (at: number) => (/[\uDC00-\uDFFF]/.test(text.charAt(at)) ? at - 1 : at);
  const [from, to] = [outsidePair(Math.max(0, span.start - reach)), outsidePair(span.end + reach)];
  const start = from === 0 ? 0 : from + text.slice(from, span.start).indexOf("\n") + 1;
  const lastBreak = text.lastIndexOf("\n", to);
  const end = to < text.length && lastBreak >= span.end ? lastBreak : to;
  return { text: text.slice(start, end), charStart: codePointsIn(text.slice(0, start)) };
}
