import type { ApiCitation, ApiTurn } from "../../../../schemas/api/ask.js";
import type { DocumentText } from "../../../../schemas/api/documents.js";
import { path } from "../api/client.js";
import { useReply } from "../api/use-reply.js";
import { versionOf } from "../parts/format.js";
import { QuotePanel } from "../quotes/quote-panel.js";

interface Props {
  turn: ApiTurn;
  citation: ApiCitation;
  /** The thread's only source, if that is a library. */
  library: string | undefined;
  onClose: () => void;
}

/** A library is asked for the text, so that none shows of a removed document. Any other is kept with the answer. */
export function CitedQuote({ turn, citation, library, onClose }: Props) {
  const { number, documentId, chunkId, charStart, title, document, version } = citation;
  const address = documentId && chunkId && path`documents/${documentId}/text?at=${charStart}`;
  const { reply, failure } = useReply<DocumentText>(
    address ? address + (library ? path`&agentId=${library}` : "") : undefined,
  );
  const text = reply ?? turn.surroundings.find((one) => one.citation === number);
  const quote = {
    ...citation,
    title: title ?? document,
    publisher: citation.publisher ?? document,
    date: text?.publishedAt ?? citation.publishedAt,
  };
  return (
    <QuotePanel quote={quote} text={text} isLoading={!!address && !reply && !failure} onClose={onClose}>
      {version && <p class="note">{versionOf(version)}</p>}
    </QuotePanel>
  );
}
