import { Badge } from "../parts/badge.js";
import { Problem } from "../parts/problem.js";
import { say } from "./say.js";
import { Steps } from "./steps.js";
import type { OpenTurn } from "./turn.js";

interface Props {
  turn: OpenTurn;
  onStop: () => void;
  onRetry: () => void;
}

export function OpenTurnView({ turn, onStop, onRetry }: Props) {
  const { state, text, steps, failure } = turn;
  const isRunning = state === "running";
  return (
    <>
      {text && (
        <p class="reply" dir="auto">
          {text}
        </p>
      )}
      <Problem failure={failure} />
      <div class="row wrap next">
        {isRunning && <Badge status="running">{say(steps.at(-1)?.step ?? "starting")}</Badge>}
        {state === "elsewhere" && <Badge status="running">{say("elsewhere")}</Badge>}
        {state === "stopped" && <Badge status="cancelled">{say("stopped")}</Badge>}
        {state !== "elsewhere" && (
          // It may have come under the pointer between the two clicks of a double click.
          <button type="button" onClick={({ detail }) => detail < 2 && (isRunning ? onStop() : onRetry())}>
            {say(isRunning ? "stop" : "again")}
          </button>
        )}
      </div>
      <Steps steps={steps} notices={turn.notices} isRunning={isRunning} />
    </>
  );
}
