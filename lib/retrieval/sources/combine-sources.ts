import { messageOf, ResearchError, systemCodeOf } from "../../platform/errors.js";
import { interleave, uniqueBy } from "../../platform/lists.js";
import { endsProcess } from "../../runs/journal.js";
import { NO_TURN, type SearchRequest, type SearchResult, type Source } from "../search/source.js";

const stopsTheRun = (error: unknown) =>
  endsProcess(error) || ["search-credentials", "chat-credentials"].includes(systemCodeOf(error) ?? "");

/** In the order of the sources. One that fails is a loss, unless all do or the run cannot go on. */
async function searchEach(sources: readonly Source[], request: SearchRequest): Promise<SearchResult[]> {
  const outcomes = await Promise.allSettled(sources.map((source) => source.search(request)));
  const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  if (errors.some(stopsTheRun) || (errors.length > 0 && errors.length === sources.length))
    throw errors.find(stopsTheRun) ?? errors[0];
  const results = outcomes.map((outcome, index): SearchResult => {
    if (outcome.status === "fulfilled") return outcome.value;
    const [code, message] = [systemCodeOf(outcome.reason) ?? "internal", messageOf(outcome.reason)];
    return { passages: [], passedOver: [], losses: [{ source: sources[index]?.name ?? "", code, message }] };
  });
  const failures = results.flatMap(({ losses = [] }, index) =>
    losses.filter(({ source, url, code }) => source === sources[index]?.name && !url && code !== NO_TURN),
  );
  if (failures.length === 0 || failures.length < sources.length) return results;
  const causes = failures.map(({ message }) => message).join(" ");
  throw new ResearchError("service-down", causes, { hint: "Run again when a source is back." });
}

/** Scores of two sources cannot be compared, so their results take turns. */
export function combineSources(sources: readonly Source[]): Source {
  if (sources.length === 1 && sources[0]) return sources[0];
  return {
    name: sources.map(({ name }) => name).join(", "),
    list: async () => (await Promise.all(sources.map((source) => source.list?.() ?? []))).flat(),
    async search(request) {
      // Only the head of each source's results is kept, so their order counts.
      const results = await searchEach(sources, { ...request, anyOrder: false });
      const passages = interleave(results.map((result) => result.passages));
      const distinct = uniqueBy(passages, ({ document, start }) => `${document.sha256} ${document.url} ${start}`);
      const losses = results.flatMap((result) => result.losses ?? []);
      return {
        passages: distinct.slice(0, request.limit),
        passedOver: results.flatMap((result) => result.passedOver),
        ...(losses.length > 0 && { losses }),
      };
    },
  };
}
