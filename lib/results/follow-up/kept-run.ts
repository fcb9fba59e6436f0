import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { AuditPack } from "../../../schemas/audit-pack.js";
import type { SourceRow } from "../../../schemas/evidence.js";
import type { GradedDocument } from "../../documents/metadata/tiers.js";
import { sum } from "../../platform/lists.js";
import { mapAtOnce } from "../../platform/map-at-once.js";
import { isUrl } from "../../retrieval/services/open-web.js";
import type { KeptSources } from "../../retrieval/sources/kept-sources.js";
import { isPrivate } from "../../runs/source-shelf.js";
import { byCodePoints } from "../../text/code-points.js";
import { openAuditedRun } from "../series/open-previous.js";

const FILES_AT_ONCE = 16;
const KEPT_PREFIX = "run:";

/** A finished run, as a further question needs it. */
export interface KeptRun {
  pack: AuditPack;
  sources: KeptSources;
  /** How many of the user's documents it searched and does not store. */
  withheld: number;
  readOwnDocuments: boolean;
}

export const keptName = (taskId: string) => `${KEPT_PREFIX}${taskId}`;

/** A row counts code points, and a document UTF-16 units. */
function documentOf(row: SourceRow, text: string): GradedDocument {
  const { offsetOf } = byCodePoints(text);
  const { sha256, location, url, title, publisher, doi, version, retracted, page_starts, places } = row;
  return {
    ...{ text, sha256, location, url, title, publisher, doi },
    id: row.doc_id ?? null,
    publishedAt: row.published_at,
    dateOrigin: row.date_origin,
    tier: row.tier,
    tierReason: row.tier_reason,
    biasFlags: row.bias_flags,
    ...(version && { version }),
    ...(retracted && { retracted }),
    ...(page_starts && { pageStarts: page_starts.map(offsetOf) }),
    ...(places && { places: places.map((place) => ({ ...place, starts: place.starts.map(offsetOf) })) }),
  };
}

/** Audits a run, and reads the texts that it stores as the documents that they were. Nothing in its folder changes. */
export async function readKeptRun(folder: string): Promise<KeptRun> {
  const { "audit_pack.json": pack, "sources.jsonl": rows } = await openAuditedRun(folder);
  const stored = rows.flatMap((row) => (row.path ? { row, path: join(folder, row.path) } : []));
  const documents = await mapAtOnce(stored, FILES_AT_ONCE, async ({ row, path }) =>
    documentOf(row, await readFile(path, "utf8")),
  );
  const own = sum(
    pack.corpora.map(({ name, documents }) => (isUrl(name) || name.startsWith(KEPT_PREFIX) ? 0 : documents)),
  );
  return {
    pack,
    sources: { name: keptName(pack.task_id), documents },
    withheld: Math.max(rows.length - stored.length, own - documents.filter(isPrivate).length),
    readOwnDocuments: own > 0 || rows.some(isPrivate) || !!pack.verify?.document,
  };
}
