import { setTimeout as sleep } from "node:timers/promises";
import type { RunDesk } from "../../lib/jobs/served/run-desk.js";
import { isOpen } from "../../lib/jobs/served/run-index.js";
import type { RunEvent } from "../../schemas/api/runs.js";
import type { Settings } from "../../schemas/settings.js";
import type { Send } from "../http/event-stream.js";
import { withCallersFailure } from "./run-failure.js";

const LOOK_MS = 50;
/** For a run that another process works on. */
const LOOK_ELSEWHERE_MS = 500;
/** A run whose sources have changed fails for a moment, until the server that resumed it begins it anew. */
const LOOKS_AT_CHANGED_RUN = 4;

interface Following {
  id: string;
  after: number;
  settings: Settings;
}

/** Sends a run's events after the one with the id `after`, up to its end. */
export async function followRun(
  desk: RunDesk,
  { id, after, settings }: Following,
  send: Send<RunEvent>,
  signal: AbortSignal,
) {
  let seen = after;
  let looks = 0;
  while (!signal.aborted) {
    const live = desk.liveEvents(id);
    const run = live ? undefined : await desk.get(id);
    const events = live ?? (await desk.keptEvents(id));
    for (const event of events.slice(seen)) {
      seen++;
      // An ending that the run was resumed from is no end of the stream.
      if (event.type !== "ended") send(event, String(seen));
    }
    const mayBeginAnew = run?.error?.code === "run-differs" && ++looks < LOOKS_AT_CHANGED_RUN;
    if (run && !isOpen(run) && !mayBeginAnew && !desk.liveEvents(id))
      return send(
        { type: "ended", run: withCallersFailure(run, settings) },
        String(events.length + (events.at(-1)?.type === "ended" ? 0 : 1)),
      );
    await sleep(live ? LOOK_MS : LOOK_ELSEWHERE_MS);
  }
}
