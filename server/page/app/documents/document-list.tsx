import { useRef, useState } from "preact/hooks";
import { uniqueBy } from "../../../../lib/platform/lists.js";
import type { ApiDocument, DocumentList as Documents } from "../../../../schemas/api/documents.js";
import { path } from "../api/client.js";
import { usePages } from "../api/use-pages.js";
import { Field } from "../parts/field.js";
import { Pending } from "../parts/pending.js";
import { DocumentRow } from "./document-row.js";
import { say } from "./say.js";

const SEARCHED_FROM = 10;

const isUnread = ({ status }: ApiDocument) => status === "queued" || status === "processing";

export function DocumentList({ library }: { library: string }) {
  const [count, setCount] = useState(1);
  const [search, setSearch] = useState<string>();
  const summary = useRef<HTMLParagraphElement>(null);
  const address = path`documents?agentId=${library}` + (search ? path`&search=${search}` : "");
  const { pages, total, failure } = usePages<Documents>(address, count, (list) =>
    list?.documents.some(isUnread) ? 700 : 8000,
  );
  const documents = uniqueBy(pages?.flatMap((page) => page.documents) ?? [], ({ documentId }) => documentId);
  const keepFocus = () => setTimeout(() => summary.current?.focus({ preventScroll: true }));
  return (
    <>
      {(search !== undefined || total >= SEARCHED_FROM) && (
        <Field label={say("find")}>
          {(own) => (
            <input
              {...own}
              type="search"
              maxLength={200}
              value={search ?? ""}
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
          )}
        </Field>
      )}
      {pages ? (
        <p ref={summary} class="kind" role="status" tabIndex={-1}>
          {total || search ? say("count", { count: total }) : say("none")}
        </p>
      ) : (
        <Pending failure={failure} />
      )}
      <ul class="entries">
        {documents.map((document) => (
          <DocumentRow key={document.documentId} document={document} onGone={keepFocus} />
        ))}
      </ul>
      {total > documents.length && (
        <button type="button" onClick={() => setCount(count + 1)}>
          {say("more")}
        </button>
      )}
    </>
  );
}
