import { useEffect, useState } from "preact/hooks";
import type { ApiRun, RunEvent } from "../../../../schemas/api/runs.js";
import { failureOf, LOST, path } from "../api/client.js";
import { readEvents } from "../api/read-events.js";
import { refresh } from "../api/use-reply.js";
import { isActive } from "./run-facts.js";
import { advance, NO_PROGRESS, type RunProgress } from "./run-progress.js";

const REJOIN_MS = 1500;

async function follow(run: ApiRun, show: (progress: RunProgress) => void, signal: AbortSignal): Promise<void> {
  let [progress, lastId] = [NO_PROGRESS, ""];
  while (!signal.aborted) {
    try {
      const headers = lastId ? { "Last-Event-ID": lastId } : undefined;
      for await (const { id, event } of readEvents<RunEvent>(path`runs/${run.runId}/events`, { headers, signal })) {
        lastId = id || lastId;
        progress = advance(progress, event);
        if (isActive(run)) show(progress);
        if (event.type !== "ended" && event.type !== "error") continue;
        // The run's own status, once loaded, ends the following.
        if (isActive(run)) refresh();
        else return show(progress);
      }
    } catch (error) {
      if (!isActive(run) && failureOf(error) !== LOST) return;
    }
    await new Promise((resolve) => setTimeout(resolve, REJOIN_MS));
  }
}

/** Follows a run's events, and rejoins after the last one seen when the stream breaks. */
export function useRunProgress(run: ApiRun): RunProgress {
  const [progress, setProgress] = useState(NO_PROGRESS);
  useEffect(() => {
    const left = new AbortController();
    void follow(run, setProgress, left.signal);
    return () => left.abort();
  }, [run.runId, isActive(run)]);
  return progress;
}
