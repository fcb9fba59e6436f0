import type { ServerInfo } from "../../../../schemas/api/server.js";
import { addressOf, go, useTitle } from "../parts/address.js";
import { Heading } from "../parts/heading.js";
import { Pending } from "../parts/pending.js";
import { Conversation } from "./conversation.js";
import { say } from "./say.js";
import { ThreadActions } from "./thread-actions.js";
import { useThread } from "./use-thread.js";

export function ThreadView({ info, threadId }: { info: ServerInfo; threadId: string }) {
  const thread = useThread(threadId);
  const { stored, failure, turns, open } = thread;
  const title = stored?.name ?? turns[0]?.question ?? open?.question;
  useTitle(title ?? say("quickAnswer"));
  return (
    <div class="sheet">
      <header class="thread-head">
        <div class="row">
          <span class="kind">{say("quickAnswer")}</span>
          {stored && <ThreadActions thread={stored} onGone={() => go("history")} />}
        </div>
        {title && <Heading>{title}</Heading>}
        {stored?.runId && <a href={addressOf("runs", stored.runId)}>{say("openRun")}</a>}
      </header>
      {title ? (
        <Conversation key={threadId} info={info} thread={thread} runId={stored?.runId ?? undefined} title={title} />
      ) : (
        <Pending failure={failure} />
      )}
    </div>
  );
}
