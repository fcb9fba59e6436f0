import { h } from "preact";
import { useContext } from "preact/hooks";
import type { Span } from "../../../../schemas/api/report.js";
import { WebLink } from "../parts/web-link.js";
import { Citing } from "./citing.js";
import { say } from "./say.js";

/** A name that opens a quote. A button could not break across lines with the words around it. */
export function QuoteLink({ children, onOpen }: { children: string; onOpen: () => void }) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onOpen();
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: see above.
    <span class="quote-link" role="button" tabIndex={0} aria-haspopup="dialog" onClick={onOpen} onKeyDown={onKeyDown}>
      {children}
    </span>
  );
}

/** A line would otherwise break at a date's hyphen. */
const withWholeDays = (text: string) =>
  text.split(/\b(\d{4}-\d\d-\d\d)\b/).map((part, at) => (at % 2 ? <time key={at}>{part}</time> : part));

function Words({ span }: { span: Span }) {
  const open = useContext(Citing);
  const { text, claim, quotes, url } = span;
  if (claim)
    return (
      <button type="button" class="cite" aria-label={say("cite", { label: text })} onClick={() => open(span)}>
        {text}
      </button>
    );
  if (quotes) return <QuoteLink onOpen={() => open(span)}>{text}</QuoteLink>;
  return url ? <WebLink address={url}>{text}</WebLink> : withWholeDays(text);
}

export function Spans({ spans }: { spans: Span[] }) {
  return spans.map((span, at) => {
    const words = <Words key={at} span={span} />;
    return span.style ? h(span.style, { key: at }, words) : words;
  });
}
