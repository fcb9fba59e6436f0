import { basename } from "node:path";
import type { Waiting } from "../../handlers/library/settle-upload.js";
import { groupBy, sum } from "../../lib/platform/lists.js";
import { holdsBytes } from "../../lib/retrieval/library/enter-uploads.js";
import { fileId, isUpload } from "../../lib/retrieval/library/store/ids.js";
import type { LibraryStore, StoredDocument, StoredFile } from "../../lib/retrieval/library/store/library-store.js";
import { versionsIn } from "../../lib/retrieval/library/versions.js";
import { isSettled } from "../../lib/retrieval/library/views.js";
import { fileOf } from "../../lib/retrieval/uploads/upload-folder.js";
import type { Failure } from "../../schemas/api/common.js";
import type { ApiDocument } from "../../schemas/api/documents.js";
import type { Version } from "../../schemas/common/fields.js";
import { apiVersion } from "./api-version.js";

type KnownFile = StoredFile & {
  version?: Version | undefined;
  /** It is an upload that a server makes vectors for. */
  getsVectors?: boolean;
  whyNoVectors?: Failure | null;
};

export interface Shelf {
  agentId: string;
  /** Absent while the library is yet to be made. */
  store: LibraryStore | undefined;
  waiting: readonly Waiting[];
  hasModels: boolean;
}

/** Storing comes after the last of the progress that is reported. */
const MOST_PROGRESS = 0.99;

async function filesOn({ agentId, store, waiting, hasModels }: Shelf): Promise<KnownFile[]> {
  const versions = store && (await versionsIn(store));
  const files = new Map<string, KnownFile>(
    (await store?.files())?.map((file) => [
      file.path,
      { ...file, version: versions?.ofFile.get(file.path), getsVectors: hasModels && isUpload(file) },
    ]),
  );
  for (const { upload, progress, unrecorded } of waiting.filter(({ upload }) => upload.agentId === agentId)) {
    // Only a library that was out of reach lacks the upload, or its failure.
    const file = files.get(upload.path) ?? { ...fileOf(upload), status: "queued", modifiedMs: null, failure: null };
    const failed = unrecorded && !isSettled(file) && ({ status: "failed", failure: unrecorded } as const);
    files.set(upload.path, { ...file, ...failed, progress, whyNoVectors: isSettled(file) ? unrecorded : null });
  }
  return [...files.values()].filter(({ status }) => status !== "removed");
}

function told({ code, message, hint }: Failure, { path, location }: KnownFile): Failure {
  const named = (text: string) => text.replaceAll(path, () => location);
  const remedy = hint.includes("--password") ? "Upload a copy that has no password." : named(hint);
  return { code, message: named(message), hint: remedy };
}

/** A whole file, or with `id` one of the documents in it. */
function describe(agentId: string, file: KnownFile, documents: readonly StoredDocument[], id?: string): ApiDocument {
  const only = documents.length === 1 ? documents[0] : undefined;
  const read = id || file.status === "removed" || file.status === "duplicate" ? "completed" : file.status;
  const lacksVectors = documents.some(({ space }) => space === null);
  const whyNoVectors = lacksVectors ? file.whyNoVectors : null;
  const status = read === "completed" && lacksVectors && file.getsVectors && !whyNoVectors ? "processing" : read;
  const failure = (["failed", "completed"].includes(status) && !id && file.failure) || whyNoVectors;
  return {
    documentId: id ?? fileId(file.path),
    agentId,
    fileName: basename(file.path),
    version: apiVersion(file.version),
    title: only?.fields.title ?? null,
    publishedAt: only?.fields.publishedAt ?? null,
    description: null,
    tags: file.tags,
    status,
    foundBy: read !== "completed" ? [] : lacksVectors ? ["keywords"] : ["keywords", "meaning"],
    progress: status === "completed" ? 1 : Math.min(file.progress ?? 0, MOST_PROGRESS),
    bytes: id ? null : file.bytes,
    pages: only?.fields.pageStarts?.length ?? null,
    characters: sum(documents.map(({ characters }) => characters)),
    chunks: sum(documents.map(({ chunks }) => chunks)),
    error: failure ? told(failure, file) : null,
    leftOut: documents.flatMap(({ fields }) => fields.leftOut ?? []),
    addedAt: file.addedAt,
  };
}

/** Newest first. An upload is one entry whatever it holds; other files are listed as `library list` does. */
export async function documentsOn(shelf: Shelf): Promise<ApiDocument[]> {
  const files = (await filesOn(shelf)).filter(({ status }) => status !== "duplicate");
  const byPath = groupBy((await shelf.store?.documents()) ?? [], ({ path }) => path);
  return files
    .sort((a, b) => Date.parse(b.addedAt) - Date.parse(a.addedAt))
    .flatMap((file) => {
      const own: StoredDocument[] = byPath.get(file.path) ?? [];
      const whole = describe(shelf.agentId, file, own);
      if (isUpload(file) || own[0]?.id === whole.documentId) return [whole];
      const parts = own.map((document) => describe(shelf.agentId, file, [document], document.id));
      return isSettled(file) && !file.failure ? parts : [whole, ...parts];
    });
}

/** What an id names: a file, or one document of a file that holds many. */
export async function findOn(shelf: Shelf, id: string) {
  if (!/^doc-\w+$/.test(id)) return undefined;
  const files = await filesOn(shelf);
  const [stored] = (await shelf.store?.documents({ id })) ?? [];
  const named = files.find(({ path }) => (stored ? path === stored.path : fileId(path) === id));
  // An upload that was acknowledged while its library was out of reach may since have turned out to be a copy.
  const file =
    named?.status === "duplicate" ? files.find((other) => isUpload(named) && holdsBytes(other, named.sha256)) : named;
  if (!file) return undefined;
  if (stored && fileId(file.path) !== id)
    return { document: describe(shelf.agentId, file, [stored], id), of: { id }, holds: 1 };
  const of = { path: file.path };
  const documents = (await shelf.store?.documents(of)) ?? [];
  return { document: describe(shelf.agentId, file, documents), of, holds: documents.length };
}
