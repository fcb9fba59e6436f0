import { ResearchError } from "../../lib/platform/errors.js";
import type { Subprocess } from "../../lib/platform/processes/subprocess.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import {
  ApiDocument,
  ChunkList,
  ChunkQuery,
  Deleted,
  DocumentList,
  DocumentQuery,
  DocumentText,
  OneDocumentQuery,
  TextQuery,
  UploadForm,
  UploadReply,
} from "../../schemas/api/documents.js";
import type { Uploads } from "../../workflows/library/uploads.js";
import { failureOf } from "../http/errors.js";
import { type Route, route } from "../http/route.js";
import type { LibraryReads } from "./library-reads.js";
import { receiveUpload } from "./receive-upload.js";

export function documentRoutes(reader: Subprocess<LibraryReads>, uploads: Uploads, runtime: Runtime): Route[] {
  const sought = (id: string, { agentId }: { agentId?: string }) => ({
    id,
    agentId: agentId ?? uploads.waiting().find(({ upload }) => upload.documentId === id)?.upload.agentId,
    waiting: uploads.waiting(),
  });
  const shown = (document: ApiDocument): ApiDocument => {
    const { description, bytes } = uploads.known.get(document.documentId) ?? document;
    const error = document.error && failureOf(document.error, runtime.settings);
    return { ...document, description, bytes, error };
  };

  return [
    route(
      {
        name: "uploadDocuments",
        summary: "Upload files to a library. They are read and indexed in the background.",
        method: "post",
        path: "documents/upload",
        form: UploadForm,
        status: 201,
        reply: UploadReply,
      },
      ({ context }) => receiveUpload(context.env.incoming, uploads, runtime),
    ),
    route(
      {
        name: "listDocuments",
        summary: "List a library's documents, newest first.",
        method: "get",
        path: "documents",
        query: DocumentQuery,
        reply: DocumentList,
      },
      async ({ query }) => {
        const list = await reader.call("list", { ...query, waiting: uploads.waiting() });
        return { ...list, documents: list.documents.map(shown) };
      },
    ),
    route(
      {
        name: "getDocument",
        summary: "Get a document's status, progress and counts.",
        method: "get",
        path: "documents/{id}",
        query: OneDocumentQuery,
        reply: ApiDocument,
      },
      async ({ param, query }) => shown((await reader.call("find", sought(param("id"), query))).document),
    ),
    route(
      {
        name: "listChunks",
        summary: "List a document's chunks, in reading order.",
        method: "get",
        path: "documents/{id}/chunks",
        query: ChunkQuery,
        reply: ChunkList,
      },
      ({ param, query }) => reader.call("chunks", { ...query, ...sought(param("id"), query) }),
    ),
    route(
      {
        name: "getDocumentText",
        summary: "Get a document's text, up to 50,000 characters to each side of a place.",
        method: "get",
        path: "documents/{id}/text",
        query: TextQuery,
        reply: DocumentText,
      },
      ({ param, query }) => reader.call("text", { ...query, ...sought(param("id"), query) }),
    ),
    route(
      {
        name: "deleteDocument",
        summary: "Remove a document. No search finds it from then on.",
        method: "delete",
        path: "documents/{id}",
        query: OneDocumentQuery,
        reply: Deleted,
      },
      async ({ param, query }) => {
        const { document, of, alsoIn } = await reader.call("find", sought(param("id"), query));
        const { documentId, agentId } = document;
        if (alsoIn.length > 0)
          throw new ResearchError("input-invalid", `${documentId} is in several libraries.`, {
            hint: `Name one as agentId: ${[agentId, ...alsoIn].join(", ")}.`,
          });
        await uploads.remove(documentId, agentId, of);
        return { documentId, agentId, deleted: true as const };
      },
    ),
  ];
}
