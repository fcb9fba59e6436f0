import type { Span } from "../../../../schemas/api/report.js";
import { Spans } from "./spans.js";

/** A run's plain answer, a paragraph for each line. An indented line belongs to the one above. */
export function PlainAnswer({ spans }: { spans: Span[] }) {
  const lines: Span[][] = [[]];
  for (const span of spans)
    for (const [at, text] of span.text.split("\n").entries()) {
      if (at > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ ...span, text });
    }
  return (
    <div class="plain-answer">
      {lines
        .filter(({ length }) => length > 0)
        .map((line, at) => (
          <p key={at} dir="auto" class={line[0]?.text.startsWith("  ") ? "under" : undefined}>
            <Spans spans={line} />
          </p>
        ))}
    </div>
  );
}
