import { basename } from "node:path";
import type { ChangedSource, RunDiff } from "../../../schemas/comparison.js";
import type { SourceRow } from "../../../schemas/evidence.js";
import { groupBy, rankBy } from "../../platform/lists.js";
import type { RunIndex } from "../audit/run-index.js";

type Placed = Pick<SourceRow, "url" | "title" | "location">;

/** What a document is known by when its text changes. Its folder may have been copied or moved between the runs. */
export const addressOf = ({ url, title, location }: Placed) => url ?? `${basename(location)} ${title}`;

/** The surest sign that two sources are one comes first. */
const IDENTITIES: ((source: SourceRow) => string | undefined)[] = [
  (source) => `${addressOf(source)} ${source.sha256}`,
  ({ url, sha256 }) => (url ? undefined : sha256),
  addressOf,
  ({ url, location }) => (url ? undefined : location),
];

export const citedPart = ({ source_id, url, title, publisher, published_at, location, sha256, tier }: SourceRow) => ({
  ...{ source_id, url, title, publisher },
  ...{ published_at, location, sha256, tier },
});

/** Those that gave evidence come first. */
function described(sources: Iterable<SourceRow>, run: RunIndex): ChangedSource[] {
  const quoted = new Set(run.claims.flatMap(({ claim_id }) => run.evidenceOf(claim_id)).map((item) => item.source_id));
  const rows = [...sources].map((source) => ({ ...citedPart(source), gave_evidence: quoted.has(source.source_id) }));
  return rankBy(rows, ({ gave_evidence }) => Number(gave_evidence));
}

/** The sources that only one of two runs read, and those that both read in different words. */
export function sourceChanges(earlier: RunIndex, later: RunIndex): RunDiff["sources"] {
  const [removed, added] = [new Set(earlier.sources.values()), new Set(later.sources.values())];
  const edited: SourceRow[] = [];
  for (const identityOf of IDENTITIES) {
    const known = groupBy([...removed], identityOf);
    known.delete(undefined);
    for (const now of added) {
      const old = known.get(identityOf(now))?.find((one) => removed.has(one));
      if (!old) continue;
      removed.delete(old);
      added.delete(now);
      if (old.sha256 !== now.sha256) edited.push(now);
    }
  }
  return { added: described(added, later), removed: described(removed, earlier), edited: described(edited, later) };
}
