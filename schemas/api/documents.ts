import Type from "typebox";
import { Closed, Count, Day, Instant, Nullable, PlaceName, Share, Text, Texts } from "../common/fields.js";
import { AgentId, ApiVersion, Failure, PAGE_QUERY, PAGE_REPLY } from "./common.js";

const DocumentStatus = Type.Enum(["queued", "processing", "completed", "failed"]);

export const UploadForm = Type.Object({
  files: Type.Array(Type.String({ format: "binary" }), { minItems: 1, maxItems: 10 }),
  agentId: Type.Optional(AgentId),
  tags: Type.Optional(Type.String({ description: "Separated by commas, or a JSON array." })),
  description: Type.Optional(Type.String({ maxLength: 2000 })),
});

export const UploadReply = Closed({
  uploadId: Text,
  files: Type.Array(
    Closed({
      uploadId: Text,
      documentId: Text,
      fileName: Text,
      bytes: Count,
      status: DocumentStatus,
      duplicate: Type.Boolean({
        description: "The library has these bytes already, and documentId is that document's.",
      }),
      note: Nullable(Type.With(Text, { description: "That it is a copy, or a new version of a file of its name." })),
    }),
  ),
});
export type UploadReply = Type.Static<typeof UploadReply>;

export const ApiDocument = Closed({
  documentId: Text,
  agentId: AgentId,
  fileName: Text,
  version: Nullable(ApiVersion),
  title: Nullable(Type.String()),
  publishedAt: Nullable(Type.With(Day, { description: "The document's own date." })),
  description: Nullable(Type.String()),
  tags: Texts,
  status: DocumentStatus,
  foundBy: Type.Array(Type.Enum(["keywords", "meaning"]), {
    description: "The searches that find all of it. Keywords do as soon as it is read, while its vectors are made.",
  }),
  progress: Share,
  bytes: Nullable(Count),
  pages: Nullable(Count),
  characters: Count,
  chunks: Count,
  error: Nullable(Failure),
  leftOut: Type.Array(Text, { description: "What was not read of the file, such as a damaged page." }),
  addedAt: Instant,
});
export type ApiDocument = Type.Static<typeof ApiDocument>;

export const OneDocumentQuery = Closed({ agentId: Type.Optional(AgentId) });

export const Deleted = Closed({ documentId: Text, agentId: AgentId, deleted: Type.Literal(true) });

export const DocumentQuery = Closed({
  agentId: Type.Optional(AgentId),
  status: Type.Optional(DocumentStatus),
  tag: Type.Optional(Text),
  search: Type.Optional(Type.String({ maxLength: 200, description: "A part of the file's name or title." })),
  ...PAGE_QUERY,
});
export type DocumentQuery = Type.Static<typeof DocumentQuery>;

export const DocumentList = Closed({ documents: Type.Array(ApiDocument), ...PAGE_REPLY });
export type DocumentList = Type.Static<typeof DocumentList>;

export const ApiChunk = Closed({
  chunkId: Text,
  position: Count,
  content: Type.String(),
  heading: Nullable(Type.String()),
  page: Nullable(Count),
  place: Nullable(PlaceName),
  charStart: Type.With(Count, { description: "In code points of the document's text." }),
  charEnd: Count,
});
export type ApiChunk = Type.Static<typeof ApiChunk>;

export const ChunkQuery = Closed({
  agentId: Type.Optional(AgentId),
  at: Type.Optional(Type.Integer({ minimum: 0, description: "Only the chunks that hold this code point." })),
  ...PAGE_QUERY,
});
export type ChunkQuery = Type.Static<typeof ChunkQuery>;

export const ChunkList = Closed({ chunks: Type.Array(ApiChunk), ...PAGE_REPLY });
export type ChunkList = Type.Static<typeof ChunkList>;

export const TextQuery = Closed({
  agentId: Type.Optional(AgentId),
  at: Type.Optional(Type.Integer({ minimum: 0, default: 0, description: "The code point to read around." })),
});
export type TextQuery = Type.Static<typeof TextQuery>;

export const DocumentText = Closed({
  content: Type.String(),
  charStart: Type.With(Count, { description: "In code points of the document's text." }),
  publishedAt: Nullable(Day),
});
export type DocumentText = Type.Static<typeof DocumentText>;

export const ApiLibrary = Closed({ agentId: AgentId });
export const DeletedLibrary = Closed({ agentId: AgentId, deleted: Type.Literal(true) });
