import type { ApiTurn, AskEvent } from "../../../../schemas/api/ask.js";
import { LOST, path, send } from "../api/client.js";
import { eventsIn } from "../api/read-events.js";
import { refresh } from "../api/use-reply.js";
import { Store } from "../state/store.js";
import { chosenSettings } from "./answer-settings.js";
import { advance, type OpenTurn, openTurn, type Working } from "./turn.js";

/** What this tab has asked in a thread. It is in memory alone: the server keeps the thread. */
interface Asked {
  answered: (ApiTurn & Working)[];
  open?: OpenTurn | undefined;
  stopping?: AbortController;
}

const threads = new Map<string, Store<Asked>>();

export function askedIn(threadId: string): Store<Asked> {
  const store = threads.get(threadId) ?? new Store<Asked>({ answered: [] });
  threads.set(threadId, store);
  return store;
}

export const forgetThread = (threadId: string) => threads.delete(threadId);

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export const newThreadId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");

async function follow(response: Response, store: Store<Asked>, signal: AbortSignal): Promise<void> {
  try {
    for await (const { event } of eventsIn<AskEvent>(response)) {
      const { open, answered } = store.value;
      if (signal.aborted || !open) return;
      const { steps, notices } = open;
      if (event.type === "done") store.set({ answered: [...answered, { ...event.turn, steps, notices }] });
      else store.set({ ...store.value, open: advance(open, event) });
    }
  } catch {
    // A broken stream is told below, like one that ends early.
  }
  const { open } = store.value;
  if (!signal.aborted && open?.state === "running" && store.value.stopping?.signal === signal)
    store.set({ ...store.value, open: advance(open, { type: "error", error: LOST }) });
}

export interface Question {
  threadId: string;
  question: string;
  /** With neither, the thread goes on with what it has. */
  sources?: string[] | undefined;
  runId?: string | undefined;
}

/** Ends when the server has taken the question, and throws if it has not. The answer then fills in by itself. */
export async function ask({ runId, ...asked }: Question): Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const body = { ...asked, ...chosenSettings() };
  const response = await send(runId ? path`runs/${runId}/ask` : "ask", { body, signal });
  const store = askedIn(asked.threadId);
  store.set({ ...store.value, open: openTurn(asked.question, "running"), stopping });
  void follow(response, store, signal).then(refresh);
}

/** Closing the connection is what stops the server's work. */
export function stop(threadId: string): void {
  const store = askedIn(threadId);
  const { open, stopping } = store.value;
  if (open?.state !== "running") return;
  stopping?.abort();
  store.set({ ...store.value, open: { ...open, state: "stopped" } });
}
