import type { SearchRow } from "../../../schemas/logs.js";
import { SERVICE_NAMES } from "../../../schemas/settings/services.js";
import { NEVER_EVIDENCE } from "../../documents/own-output/leave-out.js";
import { groupBy, sum, unique, uniqueBy } from "../../platform/lists.js";
import type { RunRecord } from "./run-record.js";
import type { Templates } from "./templates.js";

const TITLES_A_SEARCH = 5;
const PHASE_TITLES = { "1": "the wide search", "3": "searches for evidence", "3.5": "searches against the claims" };
const REASONS: Record<string, string> = {
  own_document: "it is the document being checked, or a copy of it",
  own_output: NEVER_EVIDENCE.output,
  before_since: "published before the window",
  after_until: "published after the window",
  domain_excluded: "its domain is excluded",
  domain_not_included: "its domain is not included",
};

/** Whatever no filter left out is a page that could not be read, and its reason is the error. */
const isFiltered = ({ reason }: SearchRow["passed_over"][number]) => Object.hasOwn(REASONS, reason);

const passedOver = (searches: readonly SearchRow[], wanted: typeof isFiltered) =>
  uniqueBy(
    searches.flatMap(({ passed_over }) => passed_over.filter(wanted)),
    ({ title, url }) => `${url} ${title}`,
  );

export const unreadPages = (searches: readonly SearchRow[]) => passedOver(searches, (item) => !isFiltered(item));

/** The sources that were searched and are no corpus, so that nobody knows their size. */
export function servicesOf({ header, searches }: Pick<RunRecord, "header" | "searches">): string[] {
  const names = unique(searches.flatMap(({ source }) => source.split(", ")));
  return SERVICE_NAMES.filter((name) => names.includes(name) && !header.corpora.some((corpus) => corpus.name === name));
}

export function renderSearchLog(
  { header, searches, sources, claims, gaps }: Pick<RunRecord, "header" | "searches" | "sources" | "claims" | "gaps">,
  templates: Templates,
): string {
  const sourceOf = new Map(sources.map((source) => [source.source_id, source]));
  const claimOf = new Map(claims.map((claim) => [claim.claim_id, claim]));
  const gapOf = new Map(gaps.map((gap) => [gap.gap_id, gap]));
  /** What a search was made for, by the names that the report uses. */
  const purposeOf = (viewpoint: string) => {
    const [claim, gap] = [claimOf.get(viewpoint), gapOf.get(viewpoint)];
    if (claim) return `${claim.label} (“${claim.statement}”)`;
    if (!gap) return viewpoint;
    const labels = gap.claim_ids.flatMap((id) => claimOf.get(id)?.label ?? []).join(", ");
    return labels ? `${labels} (“${gap.question}”)` : `“${gap.question}”`;
  };
  const rows = searches.map((search) => ({
    ...search,
    viewpoint: purposeOf(search.viewpoint),
    isAttack: search.phase === "3.5",
    top: search.source_ids.slice(0, TITLES_A_SEARCH).map((id) => sourceOf.get(id)),
    more: Math.max(0, search.source_ids.length - TITLES_A_SEARCH),
    passed_over: search.passed_over.filter(isFiltered).map((item) => ({ ...item, reason: REASONS[item.reason] })),
    unread: unreadPages([search]),
  }));
  return templates.render("search-log.md", {
    header,
    services: servicesOf({ header, searches }).join(", "),
    filters: searches[0]?.filters,
    phases: [...groupBy(rows, ({ phase }) => phase)].map(([phase, own]) => ({
      phase,
      title: PHASE_TITLES[phase],
      searches: own,
    })),
    totals: {
      searches: searches.length,
      failed: searches.filter(({ error }) => error).length,
      passages: sum(searches.map(({ result_count }) => result_count)),
      sources: sources.length,
      undated: sources.filter(({ published_at }) => !published_at).length,
      passed_over: passedOver(searches, isFiltered).length,
      unread: unreadPages(searches).length,
      partly_failed: searches.filter(({ lost_sources }) => lost_sources?.length).length,
    },
  });
}
