import type { Citation, Pieces, Surroundings } from "../../../schemas/ask.js";
import type { EventBody } from "../../../schemas/events.js";
import { placeIn } from "../../documents/metadata/document.js";
import { versionedName } from "../../documents/metadata/version.js";
import type { Say } from "../../platform/templates/wording.js";
import type { Passage } from "../../retrieval/search/source.js";
import { locateInText } from "../../rules/evidence/locator.js";
import { placeWords } from "../../rules/evidence/places.js";
import { excerptAround } from "../../text/excerpt-around.js";
import type { Span } from "../../text/sentences.js";

/** A citation's document and its place there, in the answer's language. */
export const referenceOf = ({ document, title, source, locator, version }: Citation, say: Say) =>
  say("reference", { document: versionedName((source && title) || document, { version }), ...placeWords(locator) });

const SURROUNDING_LENGTH = 2000;
/** No document or question holds this control, so it tells a citation's mark from a "[2]" of theirs. */
const FENCE = "\0";

/** Only for text that goes to an `AnswerWriter`. */
export const markOf = ({ number }: Citation) => `${FENCE}[${number}]${FENCE}`;

const piecesOf = (fenced: string): Pieces =>
  fenced
    .trim()
    .split(FENCE)
    .map((part, at) => (at % 2 === 1 && /^\[\d+\]$/.test(part) ? Number(part.slice(1, -1)) : part))
    .filter(Boolean);

/** Builds an answer and streams it. Its tokens add up to `text`, and each citation is announced before its mark. */
export class AnswerWriter {
  private fenced = "";
  private lead: { cut: number; start: number } | undefined;
  readonly surroundings: Surroundings[] = [];
  readonly citations: Citation[] = [];
  /** The words of each citation that is in force, in their document. */
  readonly cited: Passage[] = [];

  constructor(
    readonly say: Say,
    private readonly emit: (event: EventBody) => void,
    private readonly isFromRun = false,
  ) {}

  get text(): string {
    return this.fenced.replaceAll(FENCE, "");
  }

  get layout(): { lead: Pieces; body: Pieces } {
    const { fenced, lead } = this;
    return { lead: lead ? piecesOf(fenced.slice(lead.start)) : [], body: piecesOf(fenced.slice(0, lead?.cut)) };
  }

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
    if (!stored) {
      const { text, charStart: char_start } = excerptAround(document.text, span, SURROUNDING_LENGTH);
      this.surroundings.push({ citation: citation.number, text, char_start, published_at: document.publishedAt });
    }
    if (!isReplaced) this.cited.push({ document, start: span.start, end: span.end });
    this.emit({ type: "citation", citation });
    return citation;
  }

  /** `gap` parts it from what came before, if anything did. */
  write(text: string, gap = "\n\n"): void {
    const token = this.fenced ? gap + text : text;
    this.fenced += token;
    if (token) this.emit({ type: "token", text: token.replaceAll(FENCE, "") });
  }

  /** One that only points at the statements before it does not stand alone. */
  conclude(text: string, { standsAlone }: { standsAlone: boolean }): void {
    const cut = this.fenced.length;
    this.write(this.say("conclusion", { text }));
    if (standsAlone) this.lead = { cut, start: Math.max(cut, this.fenced.indexOf(text, cut)) };
  }

  decline(): void {
    this.write(this.say("no_answer"));
  }
}
