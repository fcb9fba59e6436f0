import type { ApiTurn } from "../../../../schemas/api/ask.js";
import type { ThreadDetail } from "../../../../schemas/api/threads.js";
import { path } from "../api/client.js";
import { useReply } from "../api/use-reply.js";
import { useStore } from "../state/store.js";
import { askedIn } from "./asking.js";
import { openTurn, type Working } from "./turn.js";

/** The server's thread, with what this tab knows beyond it. One that `isNew` is fetched once it has been asked. */
export function useThread(threadId: string, { isNew = false } = {}) {
  const own = useStore(askedIn(threadId));
  const exists = !isNew || !!own.open || own.answered.length > 0;
  const { reply: stored, failure } = useReply<ThreadDetail>(exists ? path`threads/${threadId}` : undefined, {
    pollMs: (thread) => (thread?.status === "running" ? 1500 : 15_000),
  });
  const byTime = new Map([...(stored?.turns ?? []), ...own.answered].map((turn) => [turn.askedAt, turn]));
  const turns: (ApiTurn & Partial<Working>)[] = [...byTime.values()].sort((a, b) => a.askedAt.localeCompare(b.askedAt));
  const left = stored?.openQuestion && stored.askedAt > (turns.at(-1)?.askedAt ?? "") ? stored.openQuestion : undefined;
  const open = own.open ?? (left ? openTurn(left, stored?.status === "running" ? "elsewhere" : "stopped") : undefined);
  return { threadId, stored, failure, turns, open };
}

export type ShownThread = ReturnType<typeof useThread>;
