import abbreviations from "./data/abbreviations.json" with { type: "json" };

/** A stretch of a text, in UTF-16 code units as `String.slice` counts them. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch with its words. */
export interface TextSpan extends Span {
  text: string;
}

/** A run-on longer than this is cut at a space, so that no sentence outgrows a model's window unseen. */
const MAX_SENTENCE_LENGTH = 1200;

const BEFORE_NAME = new Set(abbreviations.before_name.split(" "));
const BEFORE_NUMBER = new Set(abbreviations.before_number.split(" "));
const MAY_END = new Set(abbreviations.may_end.split(" "));
const OPENERS = new Set(abbreviations.sentence_openers.split(" "));

export const FOOTNOTE_MARK = /\[\^[^\]\s]{1,8}\]/g;
const MARKS = `(?:${FOOTNOTE_MARK.source}){0,9}`;
const ENDING = new RegExp(
  String.raw`[。！？]{1,3}[」』）”’]{0,3}${MARKS}|[.!?…]{1,4}["'”’)\]*_]{0,3}${MARKS}(?=\s)|\n`,
  "g",
);
const BLOCK_START = /^\s*(?:#{1,6}\s|[-*+•]\s|\d{1,3}[.)]\s|(?:\([a-z]{1,4}\)|[ivx]{1,4}[.)]|[a-z]\))\s|\||```|>|$)/;
const MARKER = /^(?:\s|#{1,6}\s|[-*+•]\s|\d{1,3}[.)]\s|>)*/;
/** Text wrapped by hand fills its lines; a shorter line is a heading or the end of a paragraph. */
const WRAPPED_LINE_LENGTH = { latin: 50, unspaced: 25 };

function lineEndsSentence(text: string, at: number): boolean {
  if (text[at + 1] === "\n" || text[at - 1] === "\n") return true;
  const recent = text.slice(Math.max(0, at - 200), at);
  const line = recent.slice(recent.lastIndexOf("\n") + 1);
  const next = text.slice(at + 1, at + 12).split("\n")[0] ?? "";
  if (BLOCK_START.test(next) || /^\s*(?:#|\||```|$)/.test(line)) return true;
  if (/^\s*\p{Ll}/u.test(next) || /[,、，]\s*$/.test(line)) return false;
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\s*$/u.test(line);
  return line.length < WRAPPED_LINE_LENGTH[unspaced ? "unspaced" : "latin"] || line.length > 130;
}

function markEndsSentence(text: string, at: number, mark: string): boolean {
  const after = text.slice(at + mark.length, at + mark.length + 30);
  if (/^[。！？]/.test(mark)) return !(/[」』]$/.test(mark) && /^[とな]/.test(after));
  if (/^[ \t]*\n\s*\n/.test(after)) return true;
  const next = /[\p{L}\p{N}]+/u.exec(after)?.[0] ?? "";
  if (/^\p{Ll}+$/u.test(next)) return false;
  if (mark !== ".") return true;
  const before = text.slice(Math.max(0, at - 12), at);
  const word = /[\p{L}.]*$/u.exec(before)?.[0] ?? "";
  if (BEFORE_NAME.has(word) || /(?:^|\n)\s*(?:\d{1,3}|[ivx]{1,4})$/.test(before)) return false;
  if (/\d ?°?[CFK]$/.test(before)) return true;
  if (BEFORE_NUMBER.has(word) && /^\d/.test(next)) return false;
  return MAY_END.has(word) || /^(?:\p{L}\.)+\p{L}$|^\p{Lu}$/u.test(word) ? OPENERS.has(next) : true;
}

function addTrimmed(sentences: Span[], text: string, from: number, to: number): void {
  if (to - from === 1 && text[from] === "\n") return;
  let start = from + (MARKER.exec(text.slice(from, Math.min(to, from + 200)))?.[0].length ?? 0);
  while (start < to) {
    let cut = Math.min(to, start + MAX_SENTENCE_LENGTH);
    if (cut < to) {
      const space = text.slice(start, cut).lastIndexOf(" ");
      if (space > MAX_SENTENCE_LENGTH / 2) cut = start + space;
      else if (/[\uDC00-\uDFFF]/.test(text.charAt(cut))) cut--;
    }
    const piece = text.slice(start, cut);
    if (/[\p{L}\p{N}]/u.test(piece)) {
      sentences.push({ start: cut - piece.trimStart().length, end: start + piece.trimEnd().length });
    }
    start = cut;
  }
}

/** Sentences in order, without surrounding space or Markdown block markers. Linear in the length of the text. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const close = (end: number) => {
    addTrimmed(sentences, text, start, end);
    start = end;
  };
  for (const { 0: mark, index } of text.matchAll(ENDING)) {
    if (mark === "\n" ? lineEndsSentence(text, index) : markEndsSentence(text, index, mark)) close(index + mark.length);
  }
  close(text.length);
  return sentences;
}

/** The sentences of a text, or of a stretch of it, with their words and their places in the whole. */
export function cutSentences(whole: string, from = 0, to = whole.length): TextSpan[] {
  const text = whole.slice(from, to);
  const placed = ({ start, end }: Span) => ({ start: from + start, end: from + end, text: text.slice(start, end) });
  return splitSentences(text).map(placed);
}
