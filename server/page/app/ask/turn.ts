import type { AskEvent } from "../../../../schemas/api/ask.js";
import type { Failure } from "../../../../schemas/api/common.js";
import type { AskStep } from "../../../../schemas/ask.js";

/** What only the tab that asked sees of a question. */
export interface Working {
  steps: { step: AskStep; summary?: string; durationMs?: number }[];
  notices: string[];
}

/** A question that has no answer yet. */
export interface OpenTurn extends Working {
  question: string;
  state: "running" | "elsewhere" | "stopped" | "failed";
  text: string;
  failure?: Failure;
}

export const openTurn = (question: string, state: OpenTurn["state"]): OpenTurn => ({
  question,
  state,
  text: "",
  steps: [],
  notices: [],
});

export function advance(turn: OpenTurn, event: AskEvent): OpenTurn {
  switch (event.type) {
    case "notice":
      return { ...turn, notices: [...new Set([...turn.notices, event.message])] };
    case "stepStarted":
      return { ...turn, steps: [...turn.steps, { step: event.step }] };
    case "stepFinished":
      return { ...turn, steps: [...turn.steps.slice(0, -1), event] };
    case "token":
      return { ...turn, text: turn.text + event.text };
    case "error":
      return { ...turn, state: "failed", failure: event.error };
    default:
      return turn;
  }
}
