import type { Citation } from "../../../schemas/ask.js";
import type { EventBody } from "../../../schemas/events.js";
import { placeIn } from "../../documents/metadata/document.js";
import { versionedName } from "../../documents/metadata/version.js";
import type { Say } from "../../platform/templates/wording.js";
import type { Passage } from "../../retrieval/search/source.js";
import { locateInText } from "../../rules/evidence/locator.js";
import { placeWords } from "../../rules/evidence/places.js";
import type { Span } from "../../text/sentences.js";

/** A citation's document and its place there, in the answer's language. */
export const referenceOf = ({ document, title, source, locator, version }: Citation, say: Say) =>
  say("reference", { document: versionedName((source && title) || document, { version }), ...placeWords(locator) });

export const markOf = ({ number }: Citation) => `[${number}]`;

/** Builds an answer and streams it. Its tokens add up to `text`, and each citation is announced before its mark. */
export class AnswerWriter {
  text = "";
  readonly citations: Citation[] = [];
  /** The words of each citation that is in force, in their document. */
  readonly cited: Passage[] = [];

  constructor(
    readonly say: Say,
    private readonly emit: (event: EventBody) => void,
    private readonly isFromRun = false,
  ) {}

  /** `span` counts in the document's text. The same words cited twice keep their number. */
  cite({ document, stored }: Passage, span: Span, { isReplaced = false } = {}): Citation {
    const { quote, locator } = locateInText(document, span);
    const known = this.citations.find(
      (citation) =>
        citation.document === document.location &&
        citation.sha256 === document.sha256 &&
        citation.locator.char_start === locator.char_start &&
        citation.quote === quote,
    );
    if (known) return known;
    const place = placeIn(document, span);
    const citation = {
      number: this.citations.length + 1,
      document: document.location,
      ...(document.version && { version: document.version }),
      title: document.title,
      url: document.url,
      page: place.page ?? null,
      quote,
      locator: { ...locator, ...place },
      document_id: stored?.documentId ?? document.id,
      chunk_id: stored?.chunkId ?? null,
      sha256: document.sha256,
      ...(this.isFromRun && { source: { publisher: document.publisher, published_at: document.publishedAt } }),
    };
    this.citations.push(citation);
    if (!isReplaced) this.cited.push({ document, start: span.start, end: span.end });
    this.emit({ type: "citation", citation });
    return citation;
  }

  /** `gap` parts it from what came before, if anything did. */
  write(text: string, gap = "\n\n"): void {
    const token = this.text ? gap + text : text;
    this.text += token;
    if (token) this.emit({ type: "token", text: token });
  }

  conclude(text: string): void {
    this.write(this.say("conclusion", { text }));
  }

  decline(): void {
    this.write(this.say("no_answer"));
  }
}
