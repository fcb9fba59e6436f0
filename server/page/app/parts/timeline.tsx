import { duration } from "./format.js";
import { say } from "./say.js";

export interface Stage {
  name: string;
  state: "waiting" | "running" | "done" | "stopped";
  detail?: string | undefined;
  durationMs?: number | undefined;
  progress?: { done: number; total: number } | undefined;
}

/** A run's phases, or an answer's steps. */
export function Timeline({ label, stages }: { label: string; stages: Stage[] }) {
  const current = stages.find(({ state }) => state === "running");
  return (
    <>
      <ol class="timeline" aria-label={label}>
        {stages.map(({ name, state, detail, durationMs, progress }, at) => (
          <li key={at} data-state={state}>
            <div class="row spread">
              <b>{name}</b>
              <small>{durationMs !== undefined ? duration(durationMs) : state === "stopped" && say("stopped")}</small>
            </div>
            <span class="unseen">{say(state)}</span>
            {detail && <p dir="auto">{detail}</p>}
            {state === "running" && progress && (
              <progress aria-label={name} value={progress.done} max={progress.total || 1} />
            )}
          </li>
        ))}
      </ol>
      <p class="unseen" role="status">
        {current && say("now", { name: current.name })}
      </p>
    </>
  );
}
