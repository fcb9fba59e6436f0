import { useRef, useState } from "preact/hooks";
import { uniqueBy } from "../../../../lib/platform/lists.js";
import type { RunList } from "../../../../schemas/api/runs.js";
import type { ThreadList } from "../../../../schemas/api/threads.js";
import { usePages } from "../api/use-pages.js";
import { addressOf, useTitle } from "../parts/address.js";
import { Heading } from "../parts/heading.js";
import { Pending } from "../parts/pending.js";
import { Problem } from "../parts/problem.js";
import { RunEntry, ThreadEntry } from "./entries.js";
import { say } from "./say.js";

const PAGE_LENGTH = 30;

const pollMs = (listed: { status: string }[] = []) =>
  listed.some(({ status }) => status === "queued" || status === "running") ? 2000 : 8000;

export function HistoryView() {
  const [count, setCount] = useState(1);
  const sheet = useRef<HTMLDivElement>(null);
  const runs = usePages<RunList>(`runs?limit=${PAGE_LENGTH}`, count, (page) => pollMs(page?.runs));
  const threads = usePages<ThreadList>(`threads?limit=${PAGE_LENGTH}`, count, (page) => pollMs(page?.threads));
  useTitle(say("history"));
  const keepFocus = () => setTimeout(() => sheet.current?.querySelector("h1")?.focus({ preventScroll: true }));
  const ofRuns = (runs.pages ?? [])
    .flatMap((page) => page.runs)
    .map((run) => ({ at: run.createdAt, key: `run ${run.runId}`, run }));
  const ofThreads = (threads.pages ?? [])
    .flatMap((page) => page.threads)
    .map((thread) => ({ at: thread.askedAt, key: `thread ${thread.threadId}`, thread }));
  const newest = uniqueBy([...ofRuns, ...ofThreads], ({ key }) => key)
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .slice(0, count * PAGE_LENGTH);
  const total = runs.total + threads.total;
  const isLoaded = [runs, threads].every(({ pages, failure }) => pages || failure);
  const failure = runs.failure ?? threads.failure;
  return (
    <div ref={sheet} class="sheet stack">
      <Heading>{say("history")}</Heading>
      {isLoaded ? <Problem failure={failure} /> : <Pending failure={undefined} />}
      {isLoaded && !failure && total === 0 && (
        <p class="soft">
          {say("empty")} <a href={addressOf()}>{say("ask")}</a>
        </p>
      )}
      <ul class="entries">
        {isLoaded &&
          newest.map((entry) =>
            "run" in entry ? (
              <RunEntry key={entry.key} run={entry.run} onGone={keepFocus} />
            ) : (
              // A run's follow-up questions are under its report.
              !entry.thread.runId && <ThreadEntry key={entry.key} thread={entry.thread} onGone={keepFocus} />
            ),
          )}
      </ul>
      {total > count * PAGE_LENGTH && (
        <button type="button" onClick={() => setCount(count + 1)}>
          {say("more")}
        </button>
      )}
    </div>
  );
}
