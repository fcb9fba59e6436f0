import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ApiCitation, ApiTurn } from "../../../../schemas/api/ask.js";
import type { Pieces } from "../../../../schemas/ask.js";
import { Badge } from "../parts/badge.js";
import { versionOf } from "../parts/format.js";
import { placeInWords } from "../quotes/quote-words.js";
import { CitedQuote } from "./cited-quote.js";
import { say } from "./say.js";
import { Steps } from "./steps.js";
import type { Working } from "./turn.js";

interface Props {
  turn: ApiTurn & Partial<Working>;
  library: string | undefined;
  /** What can be done next. */
  children: ComponentChildren;
}

export function TurnView({ turn, library, children }: Props) {
  const { question, resolvedQuestion, lead, body, citations, answered } = turn;
  const [opened, setOpened] = useState<ApiCitation>();
  const withCitations = (pieces: Pieces) =>
    pieces.map((piece, at) => {
      const citation = citations.find(({ number }) => number === piece);
      if (!citation) return piece;
      const label = say("citation", { number: citation.number, document: citation.title ?? citation.document });
      return (
        <button key={at} type="button" class="cite" aria-label={label} onClick={() => setOpened(citation)}>
          {citation.number}
        </button>
      );
    });
  return (
    <>
      {resolvedQuestion !== question && <small dir="auto">{say("readAs", { question: resolvedQuestion })}</small>}
      {lead.length > 0 && (
        <p class="reply lead" dir="auto">
          {withCitations(lead)}
        </p>
      )}
      {body.length > 0 && (
        <p class="reply" dir="auto">
          {withCitations(body)}
        </p>
      )}
      {citations.length > 0 && (
        <ul class="cited" aria-label={say("quoted")}>
          {citations.map((citation) => (
            <li key={citation.number}>
              <button type="button" onClick={() => setOpened(citation)}>
                <span class="cite">{citation.number}</span>
                <bdi>{citation.title ?? citation.document}</bdi>
                {citation.version && <small>{versionOf(citation.version)}</small>}
                {citation.place && <small>{placeInWords(citation.place)}</small>}
              </button>
            </li>
          ))}
        </ul>
      )}
      <Steps steps={turn.steps} notices={turn.notices} />
      <div class="row wrap next">
        {!answered && <Badge status="paused">{say("notInSources")}</Badge>}
        {children}
      </div>
      {opened && <CitedQuote turn={turn} citation={opened} library={library} onClose={() => setOpened(undefined)} />}
    </>
  );
}
