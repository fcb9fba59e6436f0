import type { RunDetail } from "../../../../schemas/api/runs.js";
import { path, send } from "../api/client.js";
import { useAction } from "../api/use-action.js";
import { Problem } from "../parts/problem.js";
import { Timeline } from "../parts/timeline.js";
import { editAgain } from "../start/edit-again.js";
import { PlainAnswer } from "./plain-answer.js";
import { isActive } from "./run-facts.js";
import { stagesOf } from "./run-progress.js";
import { say } from "./say.js";
import { useRunProgress } from "./use-run-progress.js";

/** A run that has not finished: its answer so far, what can be done with it, and how far it has come. */
export function Underway({ run }: { run: RunDetail }) {
  const progress = useRunProgress(run);
  const { act, isBusy, failure } = useAction();
  const [isGoing, hasFailed] = [isActive(run), run.status === "failed"];
  const change = isGoing ? "cancel" : "resume";
  // The second click of a double click would land on the button's next use, and undo the first.
  const onChange = ({ detail }: MouseEvent) =>
    detail < 2 && act(() => send(path`runs/${run.runId}/${change}`, { method: "POST" }));
  return (
    <div class="stack underway">
      {run.status !== "cancelled" && <Problem failure={run.error} />}
      {(progress.answer || isGoing) && (
        <section class="answer-box provisional" aria-live="polite">
          <h2>{say("provisional")}</h2>
          {progress.answer && <PlainAnswer spans={[{ text: progress.answer }]} />}
          <p class="soft">
            {say(progress.answer ? (isGoing ? "provisional.going" : "provisional.stopped") : "provisional.none")}
          </p>
        </section>
      )}
      <div class="row wrap">
        {!isGoing && (
          <button
            type="button"
            class={hasFailed ? "primary" : undefined}
            aria-disabled={isBusy}
            onClick={() => act(() => editAgain(run))}
          >
            {say("editAgain")}
          </button>
        )}
        <button
          type="button"
          class={isGoing || hasFailed ? undefined : "primary"}
          aria-disabled={isBusy}
          onClick={onChange}
        >
          {say(change)}
        </button>
        {!hasFailed && <small>{say(run.status === "queued" ? "queued" : isGoing ? "goesOn" : "stopped")}</small>}
      </div>
      <Problem failure={failure} />
      <Timeline label={say("progress")} stages={stagesOf(progress, run)} />
      {progress.notices.length > 0 && (
        <details>
          <summary>{say("notices", { count: progress.notices.length })}</summary>
          {progress.notices.map((notice) => (
            <p key={notice} class="notice" lang="en">
              {notice}
            </p>
          ))}
        </details>
      )}
    </div>
  );
}
