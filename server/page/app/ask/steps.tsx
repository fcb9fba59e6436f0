import type { ServerInfo } from "../../../../schemas/api/server.js";
import { Timeline } from "../parts/timeline.js";
import { AnswerSettings } from "./answer-settings.js";
import type { Turn } from "./turn.js";

export function Steps({ info, turn }: { info: ServerInfo; turn: Turn | undefined }) {
  const resolved = turn?.resolvedQuestion !== turn?.question && turn?.resolvedQuestion;
  return (
    <aside class="side steps" aria-label="Steps and settings">
      <h2 class="kind">Steps</h2>
      {!turn?.steps.length && <p class="soft">The plan, the searches and the checks appear here as they happen.</p>}
      {resolved && (
        <p class="soft">
          Read as: <bdi>{resolved}</bdi>
        </p>
      )}
      <Timeline label="Steps" stages={turn?.steps ?? []} />
      {turn?.notices.map((notice) => (
        <p key={notice} class="notice">
          {notice}
        </p>
      ))}
      {(info.takesSystemPrompt || info.takesTemperature) && <AnswerSettings info={info} />}
    </aside>
  );
}
