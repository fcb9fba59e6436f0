import { setMaxListeners } from "node:events";
import { EVENT_VERSION, type EventBody, type ResearchEvent } from "../../../schemas/events.js";
import type { Settings } from "../../../schemas/settings.js";
import { ResearchError } from "../errors.js";
import type { Environment } from "../settings/environment.js";
import type { Baseline } from "./baseline.js";
import type { JournalStore } from "./journal-store.js";
import type { Purse } from "./purse.js";
import type { Shared } from "./shared.js";

/** What a piece of work is handed in place of reading the process. */
export interface Runtime {
  settings: Settings;
  env: Environment;
  signal: AbortSignal;
  emit(event: EventBody): void;
  /** The user named no source, so `settings.sources` are the defaults. */
  sourcesAreDefaults?: boolean;
  /** Nobody waits for this work, so its models give way to those that answer questions. */
  isBackground?: boolean;
  /** Present in a run, which pays for searches and embeddings through it. */
  purse?: Purse;
  /** Present when other runs work beside this one in the process. */
  shared?: Shared | undefined;
  /** Present in a series, and in a run that is resumed: its sources are known to exist. */
  baseline?: Baseline | undefined;
  /** Lets a worker keep the journal in its database as well as in the run's folder. */
  keepJournal?: ((inFolder: JournalStore) => JournalStore) | undefined;
  /** Moves the journal in that database to another task id, which it gives, so that the run can begin anew. */
  setJournalAside?: (() => Promise<string>) | undefined;
}

/** What a runtime is made from. */
export interface RunHost extends Omit<Runtime, "signal" | "emit"> {
  onEvent: ((event: ResearchEvent) => void) | undefined;
  signal: AbortSignal | undefined;
}

/** Whatever reason the caller aborts with, the work sees an interruption. */
export async function withRuntime<Result>(
  { onEvent, signal, ...given }: RunHost,
  work: (runtime: Runtime) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  // Every call under way listens to it.
  setMaxListeners(0, controller.signal);
  const interrupt = () =>
    controller.abort(
      new ResearchError("interrupted", "Interrupted.", {
        hint: "A run that had started is kept: run again with the same --task-id to resume it.",
      }),
    );
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt);
  try {
    controller.signal.throwIfAborted();
    return await work({
      ...given,
      signal: controller.signal,
      emit: (body) => onEvent?.({ version: EVENT_VERSION, ...body }),
    });
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : ResearchError.from(error);
  } finally {
    signal?.removeEventListener("abort", interrupt);
  }
}
