import { marksIn } from "../../lib/engines/ask/llm/marks.js";
import { placeName } from "../../lib/rules/evidence/places.js";
import type { ApiCitation, ApiTurn, AskEvent } from "../../schemas/api/ask.js";
import type { AskResult, Citation, Pieces, Turn } from "../../schemas/ask.js";
import type { ResearchEvent } from "../../schemas/events.js";
import type { Settings } from "../../schemas/settings.js";
import { apiVersion } from "../documents/api-version.js";
import { noticeOf } from "../http/errors.js";

function citationOf(citation: Citation): ApiCitation {
  const { number, document, title, url, page, quote, locator, document_id, chunk_id, source } = citation;
  const version = apiVersion(citation.version);
  return {
    number,
    document,
    ...(version && { version }),
    title,
    url,
    ...(source && { publisher: source.publisher, publishedAt: source.published_at }),
    page,
    place: placeName(locator),
    quote,
    heading: locator.heading ?? null,
    charStart: locator.char_start,
    charEnd: locator.char_end,
    documentId: document_id,
    chunkId: chunk_id,
  };
}

export function askEventOf(event: ResearchEvent, settings: Settings): AskEvent | undefined {
  switch (event.type) {
    case "notice":
      return noticeOf(event.message, settings);
    case "step_started":
      return { type: "stepStarted", step: event.step, round: event.round };
    case "step_finished": {
      const { step, round, summary, duration_ms } = event;
      return { type: "stepFinished", step, round, summary, durationMs: duration_ms };
    }
    case "citation":
      return { type: "citation", citation: citationOf(event.citation) };
    case "token":
      return { type: "token", text: event.text };
    default:
      return undefined;
  }
}

/** A turn that was stored without a layout has its marks outside its quotations. */
function piecesOf({ answer, citations }: Turn): Pieces {
  const runs = marksIn(answer);
  const pieces = runs.flatMap(({ start, end }, at) => [
    answer.slice(runs[at - 1]?.end ?? 0, start),
    ...answer
      .slice(start, end)
      .split(/(\[\d+\])/)
      .map((part) => citations.find(({ number }) => part === `[${number}]`)?.number ?? part),
  ]);
  return [...pieces, answer.slice(runs.at(-1)?.end ?? 0)].filter(Boolean);
}

export const apiTurn = (turn: Turn): ApiTurn => ({
  askedAt: turn.asked_at,
  question: turn.question,
  resolvedQuestion: turn.resolved_question,
  answer: turn.answer,
  answered: turn.answered,
  ...(turn.layout ?? { lead: [], body: piecesOf(turn) }),
  citations: turn.citations.map(citationOf),
  surroundings: (turn.surroundings ?? []).map(({ citation, text, char_start, published_at }) => ({
    citation,
    content: text,
    charStart: char_start,
    publishedAt: published_at,
  })),
});

export function doneEvent({ result, stored }: { result: AskResult; stored: Turn }): AskEvent {
  const turn = apiTurn(stored);
  const { answer, answered, citations, resolvedQuestion } = turn;
  const { conclusion, thread_id: threadId } = result;
  return { type: "done", answer, answered, conclusion, citations, resolvedQuestion, threadId, turn };
}
