import { type Stage, Timeline } from "../parts/timeline.js";
import { say } from "./say.js";
import type { Working } from "./turn.js";

export function Steps({ steps, notices, isRunning }: Partial<Working> & { isRunning?: boolean }) {
  const stages = steps?.map(
    ({ step, summary, durationMs }): Stage => ({
      name: say(step),
      state: summary !== undefined ? "done" : isRunning ? "running" : "stopped",
      detail: summary,
      durationMs,
    }),
  );
  return (
    <>
      {notices?.map((notice) => (
        <p key={notice} class="notice" dir="auto">
          {notice}
        </p>
      ))}
      {!!stages?.length && (
        <details class="tucked">
          <summary>{say("steps")}</summary>
          <Timeline label={say("steps")} stages={stages} />
        </details>
      )}
    </>
  );
}
