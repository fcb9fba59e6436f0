import type { DrawnQuery, Topic } from "../../lib/engines/roles/engine.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { unique } from "../../lib/platform/lists.js";
import { missedSources } from "../../lib/retrieval/search/reach.js";
import type { Loss, SearchRequest } from "../../lib/retrieval/search/source.js";
import { searchWithRetries } from "../../lib/retrieval/sources/search-retries.js";
import type { Excerpt } from "../../lib/rules/evidence/judgement.js";
import type { FailureDetector } from "../../lib/runs/failure-detector.js";
import { EffectFailure } from "../../lib/runs/journal.js";
import { titleAsName } from "../../lib/runs/source-shelf.js";
import { WITHHELD } from "../../lib/runs/withhold.js";
import { withoutPaths } from "../../lib/runs/without-paths.js";
import type { SearchRow } from "../../schemas/logs.js";
import type { ResearchRunContext } from "./context.js";

interface LoggedSearch {
  row: SearchRow;
  passages: Excerpt[];
  losses: Loss[];
  rewordedAs?: string | undefined;
}

export function loggedFilters({ filters }: ResearchRunContext): SearchRow["filters"] {
  const { since, until, includeDomains, excludeDomains } = filters;
  return { since, until, include_domains: includeDomains, exclude_domains: excludeDomains };
}

/** For an open question, the local engine takes the sentences of all passages alike. Other readers go by their order. */
export const ranksSentencesItself = ({ header, engine }: ResearchRunContext, { parts }: Topic) =>
  !(header.verify || header.table || engine.usesChat("extract") || engine.usesChat("judge")) &&
  parts.every(({ kind }) => kind === "open");

/** One search through the journal, with its line for the log. Only a denied key stops the run. */
export async function loggedSearch(
  context: ResearchRunContext,
  { step, phase, viewpoint }: { step: string } & Pick<SearchRow, "phase" | "viewpoint">,
  asked: string | DrawnQuery,
  { priority, anyOrder }: Pick<SearchRequest, "priority" | "anyOrder">,
): Promise<LoggedSearch> {
  const { query, drawn_from } = typeof asked === "string" ? { query: asked, drawn_from: [] } : asked;
  const words = { query, ...(drawn_from.length > 0 && { drawn_from }) };
  const { source, shelf, filters, limits, journal } = context;
  const searched_at = await journal.clock(step);
  const row = { phase, viewpoint, ...words, source: source.name, filters: loggedFilters(context), searched_at };
  const request = { query, limit: limits.passages_per_search, filters };
  try {
    const found = await journal.effect(step, "search", { ...request, ...words }, () =>
      searchWithRetries(source, { ...request, priority, anyOrder }),
    );
    const { losses = [], rewordedAs } = found;
    const passages = found.passages.map(({ document, start, end }) => ({ sourceId: shelf.add(document), start, end }));
    const source_ids = unique(passages.map(({ sourceId }) => sourceId));
    const unread = losses.flatMap(({ url, message }) =>
      url ? [{ title: "", url, publishedAt: null, reason: message }] : [],
    );
    const results = {
      result_count: passages.length,
      source_ids,
      undated_source_ids: source_ids.filter((id) => !shelf.row(id).published_at),
      passed_over: [...found.passedOver, ...unread].map(({ title, url, publishedAt, reason }) => {
        return { title: titleAsName({ title, url }) ?? WITHHELD, url, published_at: publishedAt, reason };
      }),
      ...missedSources(losses),
    };
    return { row: { ...row, ...results, error: null }, passages, losses, rewordedAs };
  } catch (error) {
    if (!(error instanceof EffectFailure)) throw error;
    const { code, message, hint = "" } = error;
    if (code === "search-credentials") throw new ResearchError(code, message, { hint });
    const nothing = { result_count: 0, source_ids: [], undated_source_ids: [], passed_over: [] };
    const losses = [{ source: source.name, code, message }];
    return { row: { ...row, ...nothing, error: withoutPaths(message) || code }, passages: [], losses };
  }
}

/** A page that could not be read is in the search log; a failure is a search that a source did not answer. */
export function recordLosses({ row, losses, rewordedAs }: LoggedSearch, detector: FailureDetector): void {
  // The words of a document that is never quoted must not stay behind in a message.
  const search = row.drawn_from ? `in the words of ${row.drawn_from.join(", ")}` : `"${row.query}"`;
  const action = row.drawn_from ? "shortened it" : `reworded as "${rewordedAs}"`;
  if (rewordedAs) detector.record("retry_loop", `The search ${search} kept failing.`, action);
  for (const { source, code, message } of losses.filter(({ url, unsent }) => !url && !unsent))
    detector.recordError(
      { code, message: withoutPaths(message) },
      `The search ${search} failed on ${source}`,
      "went on without it",
    );
}
