import { rankBy, unique } from "../../lists.js";
import { isHeading } from "../../text/headings.js";
import { isSameFigure, numbersIn } from "../../text/numbers.js";
import { type Span, splitSentences } from "../../text/sentences.js";
import { coverage, oneLine, termsOf } from "../../text/terms.js";
import { withoutUnticked } from "../../text/tick-boxes.js";
import { type AnswerWriter, markOf } from "../answer-writer.js";
import type { FoundPassage } from "../engine.js";
import { snapQuote } from "../snap-quote.js";
import { marksIn, quotationsIn } from "./marks.js";

/** Counts up to here are often spelled out in a source, or are the model's own count of what it lists. */
const SMALL_COUNT = 12;
const ADDRESS = /(?:\w+:\/\/|www\.)[^\s)\]>"”]*[\w/]/g;

const textOf = ({ document, start, end }: FoundPassage) => withoutUnticked(document.text.slice(start, end));
const inDocument = (passage: Span, { start, end }: Span) => ({
  start: passage.start + start,
  end: passage.start + end,
});

function replaced(text: string, edits: readonly (Span & { text: string })[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

/** Whether every figure and web address of a model's own words is in the text that they rest on. */
export function addsNoFigure(words: string, grounds: string): boolean {
  const given = numbersIn(grounds);
  const digits = new Set(grounds.normalize("NFKC").match(/\d+/g)?.map(Number));
  return (
    numbersIn(words).every(
      (figure) =>
        given.some((other) => isSameFigure(figure, other)) ||
        (figure.unit !== "%" && Number.isInteger(figure.value) && figure.value <= SMALL_COUNT) ||
        (figure.unit !== "%" && digits.has(figure.value)),
    ) && (words.match(ADDRESS) ?? []).every((address) => grounds.includes(address))
  );
}

/** What a paraphrase rests on: the passage's sentence that is most like it, stretched to take in its figures. */
function likeliestSpan(words: string, passage: FoundPassage): Span {
  const read = ({ start, end }: Span) => passage.document.text.slice(start, end);
  const likeness = (span: Span) => coverage(termsOf(words), termsOf(read(span)));
  const sentences = splitSentences(textOf(passage))
    .map((span) => inDocument(passage, span))
    .filter((span) => !isHeading(passage.document, span));
  const ranked = rankBy(sentences, likeness);
  const [best] = ranked;
  if (!best || likeness(best) === 0) return passage;
  const holders = numbersIn(words).flatMap(
    (figure) => ranked.find((span) => numbersIn(read(span)).some((other) => isSameFigure(figure, other))) ?? [],
  );
  const spans = [best, ...holders];
  return { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}

/**
 * A statement with its quotes in the source's own words and its passage ids turned into citations. It is undefined,
 * and nothing is cited, if an id is unknown or if a quote or figure is not in a passage that it cites.
 * `implied` stands in for the citations of a statement that has none.
 */
export function checkStatement(
  statement: string,
  { passages, implied = [] }: { passages: readonly FoundPassage[]; implied?: readonly FoundPassage[] },
  writer: AnswerWriter,
): { text: string; cited: FoundPassage[] } | undefined {
  const marks = marksIn(statement);
  const ids = unique(marks.flatMap((mark) => mark.ids));
  const cited = passages.filter(({ id }) => ids.includes(id));
  const grounds = marks.length > 0 ? cited : implied;
  if (cited.length < ids.length || grounds.length === 0) return undefined;

  const quotes: (Span & { text: string; passage: FoundPassage; found: Span })[] = [];
  for (const { start, end, closed } of quotationsIn(statement)) {
    const quote = statement.slice(start + 1, end - 1).trim();
    const [match] = grounds.flatMap((passage) => {
      const span = closed ? snapQuote(quote, textOf(passage)) : undefined;
      return span ? { passage, found: inDocument(passage, span) } : [];
    });
    if (!match) return undefined;
    const words = oneLine(match.passage.document.text.slice(match.found.start, match.found.end));
    const stop = /[.,!?。]$/.test(words) ? "" : (/[.,。]$/.exec(quote)?.[0] ?? "");
    quotes.push({ start, end, ...match, text: writer.say("quote", { text: words }) + stop });
  }

  const blanked = (spans: readonly Span[]) => spans.map((span) => ({ ...span, text: " " }));
  const ownWords = replaced(statement, blanked([...marks, ...quotes]));
  const known = grounds.map(
    (passage) => `${passage.document.title} ${passage.document.publishedAt} ${textOf(passage)}`,
  );
  if (!addsNoFigure(ownWords, known.join("\n")) || !/[\p{L}\p{N}]/u.test(replaced(statement, blanked(marks))))
    return undefined;

  const citationsOf = (passage: FoundPassage) => {
    const quoted = quotes.filter((quote) => quote.passage === passage).map(({ found }) => found);
    const spans = quoted.length > 0 ? quoted : [likeliestSpan(ownWords, passage)];
    return spans.map((span) => markOf(writer.cite(passage, span)));
  };
  const references = marks.map((mark) => ({
    ...mark,
    text: unique(mark.ids.flatMap((id) => cited.filter((passage) => passage.id === id).flatMap(citationsOf))).join(""),
  }));
  return { text: replaced(statement, [...quotes, ...references]), cited };
}
