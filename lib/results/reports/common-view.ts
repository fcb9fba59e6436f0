import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { viewLeftOut } from "./left-out-view.js";
import { viewMethod } from "./method-view.js";
import type { QuoteView } from "./quote-view.js";
import type { RunRecord } from "./run-record.js";

/** What every kind of report shows. It lists the sources that `quotes` has cited, so it is made after the rest. */
export function viewCommon(run: RunRecord, quotes: QuoteView, say: Say) {
  const { goal, focus, follows } = run.header;
  // A claim shows only its best quotes, yet the list holds every source that the method counts.
  for (const item of run.evidence) quotes.cite(item);
  const sources = quotes.citedSources();
  return {
    goal,
    focus: focus && escapeMarkdown(focus),
    follows:
      follows &&
      say("follows", {
        run: escapeMarkdown(follows.task_id),
        goal: escapeMarkdown(follows.goal),
        focus: follows.focus && escapeMarkdown(follows.focus),
      }),
    asOf: run.asOf,
    notRead: viewLeftOut(run, say),
    method: viewMethod(run, sources.length, say),
    sources,
  };
}
