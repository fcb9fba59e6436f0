import type { CorpusRecord } from "../../../schemas/audit-pack.js";
import type { Document } from "../../documents/metadata/document.js";
import { whyNotEvidence } from "../../documents/own-output/leave-out.js";
import { ResearchError } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import { sum, unique, uniqueBy } from "../../platform/lists.js";
import { type Language, mainLanguage } from "../../text/language.js";
import { someOf, unsettledFiles, whyUnread } from "../library/await-files.js";
import { familyIn } from "../library/embedders.js";
import { noteChangedFiles } from "../library/file-state.js";
import type { Library } from "../library/library.js";
import { MAX_TOP_K, searchLibrary } from "../library/search.js";
import { chunkId } from "../library/store/ids.js";
import type { FoundChunk, StoredDocument } from "../library/store/library-store.js";
import { versionsIn } from "../library/versions.js";
import { bestPassages } from "../ranking/best-passages.js";
import type { RankingModels } from "../ranking/ranking.js";
import { filterReason } from "../search/filters.js";
import type { Passage, SearchRequest, SearchResult, Source } from "../search/source.js";
import { withSuccessors, withVersion } from "./library-versions.js";

const HELD_CHARACTERS = 100_000_000;

/** What a run records of a library. One with no document is refused. */
export async function describeLibrary(
  { name, store, notify }: Library,
  documents: readonly StoredDocument[],
): Promise<{ record: CorpusRecord; language: Language }> {
  if (documents.length === 0) {
    throw new ResearchError("source-missing", `The library "${name}" holds no documents.`, {
      hint: "Add some with research library add PATH, or pass --source.",
    });
  }
  const unread = await unsettledFiles(store);
  const left_out = documents.flatMap(({ fields }) => fields.leftOut ?? []).sort();
  const { ofText } = await versionsIn(store);
  const embedders = await store.embedders();
  // Vectors that arrive while a run is under way must not keep it from being resumed.
  const spaceOf = ({ space, language }: StoredDocument) => space ?? embedders[familyIn(language)]?.space ?? null;
  const record = {
    name: `library:${name}`,
    documents: documents.length,
    characters: sum(documents.map(({ characters }) => characters)),
    sha256: sha256(
      documents
        .map((document) =>
          [`${document.recipe} ${spaceOf(document)}`, ofText.get(document.fields.sha256)?.version.number ?? []]
            .flat()
            .join(" "),
        )
        .sort()
        .join("\n"),
    ),
    skipped: unread.map((file) => ({ location: file.location, reason: whyUnread(file) })),
    ...(left_out.length > 0 && { left_out }),
  };
  const partly = documents.flatMap(({ fields }) => (fields.leftOut ? fields.location : []));
  const names = [...unread.map(({ location }) => location), ...partly];
  if (names.length > 0) notify(`Not read, or only in part: ${someOf(names)}. research library list says why.`);
  return { record, language: mainLanguage(documents) };
}

/** Gives each hit its whole document, as one object however often it is found. */
function passageMaker(library: Library) {
  const { store } = library;
  const held = new Map<string, Document>();
  let characters = 0;
  return async ({ documentId, position, fields: stored, start, end }: FoundChunk): Promise<Passage[]> => {
    const fields = await withVersion(library, stored);
    const key = `${documentId} ${JSON.stringify(fields)}`;
    let document = held.get(key);
    if (!document) {
      const text = await store.text(documentId);
      // Another process has replaced it since the search.
      if (text === undefined || sha256(text) !== fields.sha256) return [];
      if (characters > HELD_CHARACTERS) held.clear();
      characters = text.length + (held.size > 0 ? characters : 0);
      document = held.get(key) ?? { ...fields, text };
      held.set(key, document);
    }
    return [{ document, start, end, stored: { documentId, chunkId: chunkId(documentId, position) } }];
  };
}

/** A library as a source of its chunks; or, given models to rank them with, of the best short passages in them. */
export function librarySource(library: Library, narrowing?: RankingModels): Source {
  const passageOf = passageMaker(library);

  async function passedOver({ query, limit, filters }: SearchRequest): Promise<SearchResult["passedOver"]> {
    if (Object.values(filters).every((value) => !value?.length)) return [];
    const hits = await searchLibrary(library, query, { topK: limit, rerank: false });
    return uniqueBy(hits, ({ found }) => found.documentId).flatMap(({ found: { fields } }) => {
      const { title, location, url, publishedAt } = fields;
      const reason = filterReason(fields, filters);
      return reason ? [{ title: title ?? location, url, publishedAt, reason }] : [];
    });
  }

  /** An earlier release took this program's own reports into a library. They stay there, and are passed over. */
  function isEvidence(document: Document): boolean {
    const reason = whyNotEvidence(document);
    if (reason) library.notify(`Skipped ${document.location}: ${reason}. research library remove takes it out.`);
    return !reason;
  }

  /** A report matches its own question best, so the search goes deeper until it has enough of the rest. */
  async function chunksFor(
    request: SearchRequest,
    topK: number,
  ): Promise<{ chunks: Passage[]; barred: SearchResult["passedOver"] }> {
    const { query, limit, filters } = request;
    const hits = await searchLibrary(library, query, { topK, rerank: narrowing ? false : "all", filter: filters });
    await noteChangedFiles(hits, library.notify);
    const found: Passage[] = [];
    for (const hit of hits) found.push(...(await passageOf(hit.found)));
    const own = unique(found.map(({ document }) => document)).filter((document) => !isEvidence(document));
    const chunks = found.filter(({ document }) => !own.includes(document));
    if (own.length > 0 && chunks.length < limit && hits.length === topK && topK < MAX_TOP_K)
      return chunksFor(request, Math.min(MAX_TOP_K, 4 * topK));
    return {
      chunks: chunks.slice(0, limit),
      barred: own.map(({ location, url, publishedAt }) => ({
        title: location,
        url,
        publishedAt,
        reason: "own_output",
      })),
    };
  }

  async function search(request: SearchRequest): Promise<SearchResult> {
    const { query, filters } = request;
    if (!/[\p{L}\p{N}]/u.test(query)) return { passages: [], passedOver: [] };
    const { chunks, barred } = await chunksFor(request, request.limit);
    const best = narrowing ? await bestPassages(chunks, request, narrowing) : chunks;
    const passages = await withSuccessors(library, best, { filters, passageOf, isNarrowed: !!narrowing });
    return { passages, passedOver: [...(await passedOver(request)), ...barred] };
  }

  async function list(): Promise<Document[]> {
    const documents: Document[] = [];
    const { ofFile, ofText } = await versionsIn(library.store);
    for (const { id, path, fields } of await library.store.documents()) {
      // A text that came again in a later version is listed there.
      if ((ofFile.get(path)?.number ?? Infinity) < (ofText.get(fields.sha256)?.version.number ?? 0)) continue;
      const text = await library.store.text(id);
      if (text !== undefined && sha256(text) === fields.sha256)
        documents.push({ ...(await withVersion(library, fields)), text });
    }
    return documents
      .filter(isEvidence)
      .sort(
        (a, b) =>
          a.location.localeCompare(b.location, "en", { numeric: true }) ||
          (a.version?.number ?? 0) - (b.version?.number ?? 0),
      );
  }

  return { name: `library:${library.name}`, search, list };
}
