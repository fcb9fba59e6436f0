import { useState } from "preact/hooks";
import { useReply } from "../api/use-reply.js";
import { Drawer } from "../parts/drawer.js";
import { QuotePanel } from "../quotes/quote-panel.js";
import type { Citation } from "./citing.js";
import { artifactPath } from "./run-facts.js";
import { say } from "./say.js";

/** A citation's quotes, one at a time, each in the run's stored copy of its document. */
export function CitationPanel({ citation, onClose }: { citation: Citation; onClose: () => void }) {
  const { runId, report, statement, quotes } = citation;
  const [at, setAt] = useState(0);
  const shown = quotes[at];
  const source = report.sources.find(({ sourceId }) => sourceId === shown?.sourceId);
  const copy = source?.artifact ? artifactPath(runId, source.artifact) : undefined;
  const { reply, failure } = useReply<string>(copy, { as: "text" });
  const claim = statement && (
    <p class="cited-claim" dir="auto">
      {statement}
    </p>
  );
  if (!shown || !source)
    return (
      <Drawer label={say("claim")} onClose={onClose}>
        {claim}
        <p class="note">{say("noQuote")}</p>
      </Drawer>
    );

  const { quote, locator, stance, counted } = shown;
  const { title, publisher, publishedAt: date, url } = source;
  const step = (by: number) => () => setAt((at + by + quotes.length) % quotes.length);
  return (
    <QuotePanel
      quote={{ title, publisher, date, url, quote, place: locator, charStart: locator.char_start }}
      text={reply === undefined ? undefined : { content: reply, charStart: 0 }}
      isLoading={!!copy && reply === undefined && !failure}
      onClose={onClose}
    >
      {claim}
      <div class="row wrap spread">
        {statement && stance && (
          <span class="badge" data-status={counted ? stance : "uncounted"}>
            {say(`stance.${stance}`)}
            {!counted && stance !== "supersedes" && ` · ${say("uncounted")}`}
          </span>
        )}
        {quotes.length > 1 && (
          <span class="row">
            <button type="button" class="quiet" onClick={step(-1)}>
              {say("quote.previous")}
            </button>
            <small role="status">{say("quote.of", { at: at + 1, total: quotes.length })}</small>
            <button type="button" class="quiet" onClick={step(1)}>
              {say("quote.next")}
            </button>
          </span>
        )}
      </div>
    </QuotePanel>
  );
}
