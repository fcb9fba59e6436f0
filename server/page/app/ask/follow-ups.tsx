import { useMemo } from "preact/hooks";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import type { ThreadList } from "../../../../schemas/api/threads.js";
import { path } from "../api/client.js";
import { useReply } from "../api/use-reply.js";
import { Pending } from "../parts/pending.js";
import { newThreadId } from "./asking.js";
import { Conversation } from "./conversation.js";
import { say } from "./say.js";
import { useThread } from "./use-thread.js";

/** The run's latest thread, or a new one. */
export function FollowUps({ info, runId }: { info: ServerInfo; runId: string }) {
  const { reply, failure } = useReply<ThreadList>(path`threads?runId=${runId}&limit=1`);
  const known = reply?.threads[0]?.threadId;
  const fresh = useMemo(newThreadId, [runId]);
  const thread = useThread(known ?? fresh, { isNew: !known });
  return (
    <section class="follow-ups" aria-label={say("followUps")}>
      <h2>{say("followUps")}</h2>
      <p class="soft">{say("followUpsHelp")}</p>
      {reply ? <Conversation key={runId} info={info} thread={thread} runId={runId} /> : <Pending failure={failure} />}
    </section>
  );
}
