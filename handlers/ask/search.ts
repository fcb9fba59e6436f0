import { engineOfStep } from "../../lib/engines/ask/step-roles.js";
import { queriesOf } from "../../lib/engines/ask/subtasks.js";
import { ResearchError } from "../../lib/platform/errors.js";
import { withDeadline } from "../../lib/platform/http/deadline.js";
import { interleave, uniqueBy } from "../../lib/platform/lists.js";
import type { Passage } from "../../lib/retrieval/search/source.js";
import { counted } from "../../lib/text/counted.js";
import { usesChat } from "../../schemas/settings/engines.js";
import type { AskHandler } from "./context.js";

/** A chat model is paid for every passage, where the local reader picks its sentences out of them. */
const PASSAGES_PER_QUERY = { local: 24, chat: 5 };

const keyOf = ({ document, start, end }: Passage) => `${document.sha256} ${start} ${end}`;

/** A source is shared between questions and takes no signal, so a search that is late or unwanted is left behind. */
function within<Result>(timeoutS: number, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  const timedOut = () =>
    new ResearchError("service-down", `A search took more than ${timeoutS} s.`, {
      hint: "Ask again, or raise ask.search.timeout_s.",
    });
  return withDeadline({ timeoutMs: timeoutS * 1000, signal, timedOut }, work);
}

/** Runs every query, and numbers the passages not seen before, each query's best first. */
export const search: AskHandler = async ({ source, filters, settings, signal }, inquiry) => {
  const { ask } = settings;
  const queries = queriesOf(inquiry.subtasks);
  const limit =
    ask.passages_per_query ?? PASSAGES_PER_QUERY[usesChat(engineOfStep(settings, "summarise")) ? "chat" : "local"];
  const rankings: Passage[][] = [];
  for (const query of queries) {
    signal.throwIfAborted();
    const priority = inquiry.rounds === 0 && query === queries[0] ? "question" : "counter";
    const searching = () => source.search({ query, limit, filters, priority });
    rankings.push((await within(ask.search.timeout_s, signal, searching)).passages);
  }
  const known = new Set(inquiry.passages.map(keyOf));
  const fresh = uniqueBy(interleave(rankings), keyOf)
    .filter((passage) => !known.has(keyOf(passage)))
    .map((passage, index) => ({ ...passage, id: `P${known.size + index + 1}` }));
  return {
    fresh,
    passages: [...inquiry.passages, ...fresh],
    tried: [...inquiry.tried, ...queries],
    rounds: inquiry.rounds + 1,
    report: `${counted(fresh.length, inquiry.rounds > 0 ? "new passage" : "passage")} for ${queries.map((query) => `“${query}”`).join(", ")}`,
  };
};
