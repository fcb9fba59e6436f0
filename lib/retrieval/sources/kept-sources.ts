import type { CorpusRecord } from "../../../schemas/audit-pack.js";
import type { Document } from "../../documents/metadata/document.js";
import type { GradedDocument } from "../../documents/metadata/tiers.js";
import { sha256 } from "../../platform/hash.js";
import { sum } from "../../platform/lists.js";
import { perObject } from "../../text/memo.js";
import type { Source } from "../search/source.js";

/** The texts that a finished run stores, to be searched beside other sources or alone. */
export interface KeptSources {
  name: string;
  documents: GradedDocument[];
}

type Named = Pick<Document, "sha256" | "url" | "id" | "location">;

const textKey = ({ sha256: text, url }: Named) => `${text} ${url}`;
/** A record's line moves when others are added above it. */
const nameKey = ({ url, id, location }: Named) => url ?? (id ? `${location.replace(/:\d+$/, "")} ${id}` : location);

/** A document that is read anew stands in place of its stored copy, which may be out of date. */
export function notReadAnew({ name, documents }: KeptSources, current: readonly Named[]) {
  const read = new Set(current.flatMap((document) => [textKey(document), nameKey(document)]));
  const left = documents.filter((document) => !read.has(textKey(document)) && !read.has(nameKey(document)));
  const record: CorpusRecord = {
    name,
    documents: left.length,
    characters: sum(left.map(({ text }) => text.length)),
    sha256: sha256(JSON.stringify(left.map(({ text: _text, ...fields }) => fields))),
    skipped: [],
  };
  return { documents: left, parts: left.length > 0 ? [record] : [] };
}

/**
 * A text that a service finds again is the stored source itself, so that it counts once. One that is read anew keeps
 * the tier that it had, unless it now names its own.
 */
export function knowingKept(source: Source, { documents }: KeptSources, searched: readonly Document[]): Source {
  const byText = new Map(documents.map((document) => [textKey(document), document]));
  const inIndex = new Set(searched);
  const known = perObject((document: Document): GradedDocument => {
    const kept = byText.get(textKey(document));
    if (kept && inIndex.has(kept)) return kept;
    return kept?.tierReason && !document.tier
      ? { ...document, tier: kept.tier, tierReason: kept.tierReason }
      : document;
  });
  return {
    ...source,
    async search(request) {
      const found = await source.search(request);
      return { ...found, passages: found.passages.map((one) => ({ ...one, document: known(one.document) })) };
    },
  };
}
