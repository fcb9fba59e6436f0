import { useEffect, useRef } from "preact/hooks";
import type { ApiCitation } from "../../../../schemas/api/ask.js";
import type { ApiChunk, ChunkList } from "../../../../schemas/api/documents.js";
import { path } from "../api/client.js";
import { useReply } from "../api/use-reply.js";
import { Drawer } from "../parts/drawer.js";
import { WebLink } from "../parts/web-link.js";

/** The text around the quote, if this chunk holds the very words at their offsets. */
function around(chunk: ApiChunk, { quote, charStart, charEnd }: ApiCitation) {
  const points = [...chunk.content];
  const [start, end] = [charStart - chunk.charStart, charEnd - chunk.charStart];
  if (start < 0 || points.slice(start, end).join("") !== quote) return [];
  return { before: points.slice(0, start).join(""), after: points.slice(end).join("") };
}

export function Passage({
  citation,
  library,
  onClose,
}: {
  citation: ApiCitation;
  library: string;
  onClose: () => void;
}) {
  const { documentId, document, title, heading, url, quote, charStart } = citation;
  const mark = useRef<HTMLElement>(null);
  const { reply, failure } = useReply<ChunkList>(
    documentId ? path`documents/${documentId}/chunks?agentId=${library}&at=${charStart}` : undefined,
  );
  const [context] = reply?.chunks.flatMap((chunk) => around(chunk, citation)) ?? [];
  useEffect(() => void mark.current?.scrollIntoView({ block: "nearest" }), [reply]);
  const place = [
    title && title !== document && document,
    citation.place?.replace(/^(?:page|slide) /, (word) => word.charAt(0).toUpperCase() + word.slice(1)),
    heading !== title && heading,
  ];
  return (
    <Drawer label={`Citation ${citation.number}`} onClose={onClose}>
      <h2 dir="auto">{title ?? document}</h2>
      <p class="soft">{place.filter(Boolean).join(" · ")}</p>
      <blockquote dir="auto">
        {context?.before}
        <mark ref={mark}>{quote}</mark>
        {context?.after}
      </blockquote>
      {!context && (reply || failure) && (
        <p class="note">
          Only the quote can be shown. {failure?.message ?? "The library no longer holds this passage."}
        </p>
      )}
      {url && (
        <p>
          <WebLink address={url}>{url}</WebLink>
        </p>
      )}
    </Drawer>
  );
}
