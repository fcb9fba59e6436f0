import { placeName } from "../../lib/rules/evidence/places.js";
import type { ApiCitation, AskEvent } from "../../schemas/api/ask.js";
import type { AskResult, Citation } from "../../schemas/ask.js";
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

export const doneEvent = ({
  answer,
  answered,
  conclusion,
  citations,
  resolved_question,
  thread_id,
}: AskResult): AskEvent => ({
  type: "done",
  answer,
  answered,
  conclusion,
  citations: citations.map(citationOf),
  resolvedQuestion: resolved_question,
  threadId: thread_id,
});
