import type { SourceRow } from "../../schemas/evidence.js";
import { isSharedHost, siteOf } from "../sources/domains.js";
import { memoised } from "../text/memo.js";

export type Provenance = Pick<SourceRow, "source_id" | "sha256" | "publisher" | "url" | "doi">;

const ownSite = memoised((url) => (isSharedHost(url) ? "" : (siteOf(url) ?? "")));

/** What two sources can share, the most telling first. */
const MARKS: [reason: string, read: (source: Provenance) => string | null | undefined][] = [
  ["same source", ({ source_id }) => source_id],
  ["same source", ({ sha256 }) => sha256],
  ["same publisher", ({ publisher }) => publisher?.toLowerCase()],
  ["same DOI", ({ doi }) => doi?.toLowerCase()],
  ["same domain", ({ url }) => url && ownSite(url).toLowerCase()],
];

/** Why two sources are one voice, going by their records alone. Absent fields never match. */
export function sharedProvenance(a: Provenance, b: Provenance): string | undefined {
  return MARKS.find(([, read]) => !!read(a) && read(a) === read(b))?.[0];
}

/** Two sources share their provenance exactly when they share one of these. */
export function provenanceKeys(source: Provenance): string[] {
  return MARKS.flatMap(([, read], index) => (read(source) ? `${index} ${read(source)}` : []));
}
