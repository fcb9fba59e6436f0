import { ResearchError } from "../../lib/platform/errors.js";
import { groupBy } from "../../lib/platform/lists.js";
import { reachedAny, shortfallsOf } from "../../lib/retrieval/search/reach.js";
import type { ModelCall } from "../../lib/runs/spending.js";
import { engineOf } from "../../schemas/settings/role-engines.js";
import type { Settings } from "../../schemas/settings.js";
import type { Findings, Haul } from "./findings.js";

const RESUME = "Then run again with the same --task-id: the run resumes where it paused.";

const pause = (message: string, hint = "Wait until it works again.") =>
  new ResearchError("service-down", message, { hint: `${hint} ${RESUME}` });

function pauseIfSourceDown(hauls: readonly Haul[]): void {
  const searches = hauls.flatMap((haul) => haul.searches);
  const failed = searches.find(({ error }) => error);
  if (failed && !searches.some(reachedAny)) throw pause(`Every search of ${failed.source} failed: ${failed.error}`);
  for (const { source, answered, error, optional } of shortfallsOf(searches))
    if (error && answered === 0 && !optional) throw pause(`Every search of ${source} failed: ${error}`);
}

function pauseIfModelDown(calls: readonly ModelCall[], earlier: readonly ModelCall[]): void {
  const failures = calls.flatMap(({ failure }) => failure ?? []);
  const denied = failures.find(({ code }) => code === "chat-credentials");
  if (denied) throw new ResearchError("chat-credentials", denied.message, { hint: `${denied.hint} ${RESUME}` });
  // One slow call is a slow model, and one rejected request a bad request, unless nothing has ever been answered.
  const outages = [
    "service-down",
    ...(calls.length > 1 ? ["chat-timeout"] : []),
    ...(earlier.every(({ outputTokens }) => outputTokens === 0) ? ["chat-rejected"] : []),
  ];
  const [first] = failures;
  if (first && failures.length === calls.length && failures.every(({ code }) => outages.includes(code)))
    throw pause(first.message, first.hint);
}

/** When every call to a service in one fan-out fails, it is down: that must not pass for a lack of evidence. */
export function pauseIfDown(hauls: readonly Haul[], before: Findings, settings: Settings): void {
  pauseIfSourceDown(hauls);
  const byEngine = (calls: ModelCall[]) => groupBy(calls, ({ role }) => engineOf(settings, role));
  const earlier = byEngine(before.calls);
  for (const [engine, calls] of byEngine(hauls.flatMap((haul) => haul.calls)))
    pauseIfModelDown(calls, earlier.get(engine) ?? []);
}
