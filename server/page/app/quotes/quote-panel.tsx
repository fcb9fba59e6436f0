import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { byCodePoints } from "../../../../lib/text/code-points.js";
import type { Locator } from "../../../../schemas/common/fields.js";
import { Drawer } from "../parts/drawer.js";
import { WebLink } from "../parts/web-link.js";
import { DocumentText } from "./document-text.js";
import { dayInWords, placeInWords } from "./quote-words.js";
import { say } from "./say.js";

export interface ShownQuote {
  title: string;
  publisher?: string | null | undefined;
  /** As `2025-03-14`. */
  date?: string | null | undefined;
  url?: string | null | undefined;
  /** A locator, or a place as the API names it. */
  place?: Partial<Locator> | string | null | undefined;
  /** Empty to show the document alone. */
  quote: string;
  /** In code points of the document's text. */
  charStart: number;
}

interface Props {
  quote: ShownQuote;
  /** The document's text, or the part of it from `charStart` on. Without it, the quote is shown alone. */
  text?: { content: string; charStart: number } | undefined;
  /** The text is on its way. */
  isLoading?: boolean;
  /** Shown above the document's title. */
  children?: ComponentChildren;
  onClose: () => void;
}

/** The quote within the text, if that holds the very words at their offset. */
function locate({ quote, charStart }: ShownQuote, text: Props["text"]) {
  if (!text || charStart < text.charStart) return undefined;
  const start = byCodePoints(text.content).offsetOf(charStart - text.charStart);
  if (!text.content.startsWith(quote, start)) return undefined;
  return { text: text.content, quote: { start, end: start + quote.length } };
}

/** A quote, marked within its document. */
export function QuotePanel({ quote, text, isLoading, children, onClose }: Props) {
  const { title, publisher, date, url, place } = quote;
  const found = useMemo(() => locate(quote, text), [quote.quote, quote.charStart, text?.content]);
  const facts = [publisher !== title && publisher, date && dayInWords(date), place && placeInWords(place)];
  return (
    <Drawer label={say(quote.quote ? "quote" : "document")} onClose={onClose}>
      <header class="quote-head">
        {children}
        <h2 dir="auto">{title}</h2>
        <p class="soft">
          {facts.filter(Boolean).join(" · ")} {url && <WebLink address={url}>{say("original")}</WebLink>}
        </p>
      </header>
      <DocumentText
        key={`${title} ${quote.charStart}`}
        {...(found ?? { text: quote.quote, quote: { start: 0, end: quote.quote.length } })}
      />
      {!found && !isLoading && <p class="note">{say(quote.quote ? "alone" : "notKept")}</p>}
    </Drawer>
  );
}
