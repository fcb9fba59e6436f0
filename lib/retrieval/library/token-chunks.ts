import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import type { ChunkingSettings } from "../../../schemas/settings/library.js";
import { sum } from "../../platform/lists.js";
import type { Span } from "../../text/sentences.js";
import { chunkPieces, outline, type SizedPiece } from "../ranking/chunker.js";
import { AT_SPACES, StretchTable } from "../ranking/stretch-table.js";

export interface ChunkSpan extends Span {
  tokens: number;
  /** The heading that the chunk starts under. */
  heading: string | null;
}

const MAX_HEADING_LENGTH = 200;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

const counted = (text: string) => countTokens(text, AS_PLAIN_TEXT);
const words = new StretchTable((word) => [counted(` ${word}`)], AT_SPACES);

/**
 * One tokenizer for every model, so that a document's chunks do not depend on the embedder. No token runs from a
 * visible character into a space, so words with single spaces between them are counted one by one, and each only once.
 */
export function tokensIn(text: string): number {
  const space = text.indexOf(" ");
  if (space < 0 || text.endsWith(" ") || /[\s\u0085] /.test(text)) return counted(text);
  return (space > 0 ? counted(text.slice(0, space)) : 0) + sum(words.read(text.slice(space)));
}

/** Halves a span, at a space if there is one, until each part fits. Each is counted with the gap before it. */
function fitted(text: string, from: number, { start, end }: Span, limit: number): (Span & { tokens: number })[] {
  const tokens = tokensIn(text.slice(Math.max(from, start - 200), end));
  if (tokens <= limit || end - start <= 2) return [{ start, end, tokens }];
  const middle = Math.floor((start + end) / 2);
  const space = text.slice(start, middle + 1).search(/\s+\S*$/);
  const cut = space > 0 ? start + space : middle + Number(/[\uDC00-\uDFFF]/.test(text.charAt(middle)));
  const next = end - text.slice(cut, end).trimStart().length;
  if (next >= end) return [{ start, end, tokens }];
  return [...fitted(text, start, { start, end: cut }, limit), ...fitted(text, cut, { start: next, end }, limit)];
}

function piecesOf(text: string, limit: number) {
  const pieces: (SizedPiece & Pick<ChunkSpan, "heading">)[] = [];
  let heading: string | null = null;
  for (const sentence of outline(text)) {
    if (sentence.startsHeading)
      heading = (text.slice(sentence.start, sentence.start + MAX_HEADING_LENGTH).split("\n")[0] ?? "").toWellFormed();
    for (const [index, { start, end, tokens }] of fitted(text, sentence.after, sentence, limit).entries()) {
      const from = pieces.at(-1)?.to ?? 0;
      const startsSection = index === 0 && sentence.startsSection;
      const startsParagraph = index === 0 && sentence.startsParagraph;
      pieces.push({ start, end, from, to: from + tokens, heading, startsSection, startsParagraph });
    }
  }
  return pieces;
}

/** Chunks of whole sentences. Each repeats the last sentences of the one before that fit the overlap, within a section. */
export function chunkByTokens(text: string, { size_tokens, overlap_tokens }: ChunkingSettings): ChunkSpan[] {
  const chunks = chunkPieces(piecesOf(text, size_tokens), {
    max: size_tokens,
    min: 0,
    scrap: 0,
    sectionCloses: size_tokens * 0.25,
    paragraphPreferred: size_tokens * 0.6,
    paragraphCloses: Number.POSITIVE_INFINITY,
    overlap: Math.min(overlap_tokens, size_tokens / 2),
  });
  return chunks.map(([{ start, from, heading }, { end, to }]) => ({ start, end, tokens: to - from, heading }));
}
