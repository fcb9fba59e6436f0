import { ResearchError } from "../../errors.js";
import { withDeadline } from "../../http/deadline.js";
import { withRetries } from "../../http/retry.js";
import type { Service } from "../../http/service.js";
import { pausingError, ServiceFault } from "../../http/service-fault.js";
import type { Runtime } from "../../runs/runtime.js";
import { Pacer, StillThrottled } from "./pacer.js";
import type { SearchService, Send, ServiceName } from "./search-service.js";

/** The one layer that paces, times and retries a service's requests. */
export function pacedSender(
  name: ServiceName,
  { service, pace }: SearchService,
  { settings: { search }, signal, shared }: Runtime,
): (options: { once: boolean }) => Send {
  const perMinute = search.requests_per_minute[name];
  const patienceMs = search.patience_seconds * 1000;
  const kept = perMinute ? { ...pace, requests: perMinute, windowMs: 60_000 } : pace;
  const place = `${name} ${service.baseUrl.host}`;
  const bookTurn = shared?.bookTurn?.bind(undefined, place, kept);
  const pacer =
    shared?.keep(["pacer", place, kept, patienceMs], () => new Pacer(kept, patienceMs, shared.signal, bookTurn)) ??
    new Pacer(kept, patienceMs, signal);
  const limit = {
    timeoutMs: search.timeout_seconds * 1000,
    signal,
    timedOut: () => new ServiceFault("transient", service, `timed out after ${search.timeout_seconds} s`),
  };
  const deadline = { signal, remainingMs: () => patienceMs };
  return ({ once }) =>
    (request) =>
      withRetries({ retries: once ? 0 : search.retries, deadline }, () =>
        pacer.run(() => withDeadline(limit, (own) => request(own.signal)), signal),
      );
}

/** What a failed request means to the user. Any other error stays as it is. */
export function searchError(error: unknown, name: ServiceName, service: Service): unknown {
  const fault = error instanceof StillThrottled ? error.fault : error;
  if (!(fault instanceof ServiceFault)) return error;
  if (fault.kind === "credentials" && service.key)
    return new ResearchError("search-credentials", `${name} denied access (${fault.message}).`, {
      hint: `Check ${service.keyVariable} and the account's credit, then run again with the same --task-id.`,
    });
  const outage = fault.kind === "credentials" ? undefined : pausingError(fault, service);
  const message = `${name} ${outage ? "is not available" : "refused a search"} (${fault.message}).`;
  return new ResearchError("service-down", message, { hint: outage?.hint ?? `Check ${service.urlVariable}.` });
}
