import type { ComponentChildren } from "preact";
import type { ApiRun } from "../../../../schemas/api/runs.js";
import type { ApiThread } from "../../../../schemas/api/threads.js";
import { path, send } from "../api/client.js";
import { ThreadActions } from "../ask/thread-actions.js";
import { addressOf } from "../parts/address.js";
import { Badge } from "../parts/badge.js";
import { Confirm } from "../parts/confirm.js";
import { moment } from "../parts/format.js";
import { wordsOf } from "../parts/problem.js";
import { Rename } from "../parts/rename.js";
import { say } from "./say.js";

/** They lead nowhere outside their report. */
const CLAIM_MARKS = / ?\[C\d+(?:, ?C\d+)*\]/g;
const TONES: Record<string, string> = { answered: "finished", unanswered: "paused" };

interface Props {
  address: string;
  title: string;
  line: string | null | undefined;
  kind: string;
  state: ApiRun["status"] | "answered" | "unanswered";
  at: string;
  children: ComponentChildren;
}

function Entry({ address, title, line, kind, state, at, children }: Props) {
  return (
    <li>
      <a class="clamped" href={address} dir="auto">
        {title}
      </a>
      {line && (
        <p class="clamped" dir="auto">
          {line}
        </p>
      )}
      <div class="row wrap">
        <Badge status={TONES[state] ?? state}>{say(state)}</Badge>
        <small>
          {kind} · {moment(at)}
        </small>
        <div class="row actions">{children}</div>
      </div>
    </li>
  );
}

export function ThreadEntry({ thread, onGone }: { thread: ApiThread; onGone: () => void }) {
  const { threadId, name, question, answer, status, askedAt } = thread;
  return (
    <Entry
      address={addressOf("threads", threadId)}
      title={name ?? question}
      line={answer}
      kind={say("thread")}
      state={status === "stopped" ? "cancelled" : status}
      at={askedAt}
    >
      <ThreadActions thread={thread} onGone={onGone} />
    </Entry>
  );
}

export function RunEntry({ run, onGone }: { run: ApiRun; onGone: () => void }) {
  const { runId, workflow, goal, focus, answer, error, status, createdAt } = run;
  const name = run.name ?? ([goal, focus].filter(Boolean).join(" — ") || say("untitled"));
  const address = path`runs/${runId}`;
  return (
    <Entry
      address={addressOf("runs", runId)}
      title={name}
      line={error && status !== "cancelled" ? wordsOf(error).message : answer?.replace(CLAIM_MARKS, "")}
      kind={say(workflow === "ask" ? "thread" : workflow)}
      state={status}
      at={createdAt}
    >
      <Rename name={name} maxLength={200} action={(name) => send(address, { method: "PATCH", body: { name } })} />
      <Confirm
        label={say("delete")}
        subject={name}
        question={say("deleteRun", { name })}
        detail={say("deleteDetail")}
        action={() => send(address, { method: "DELETE" }).then(onGone)}
      />
    </Entry>
  );
}
