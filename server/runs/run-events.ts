import type { KeptEvent } from "../../lib/jobs/served/event-log.js";
import type { ResearchEvent } from "../../schemas/events.js";
import type { Settings } from "../../schemas/settings.js";
import { noticeOf, withoutFolders } from "../http/errors.js";

export function runEventOf(event: ResearchEvent, settings: Settings): KeptEvent | undefined {
  switch (event.type) {
    case "notice":
      return noticeOf(event.message, settings);
    case "prepared": {
      const summary = withoutFolders(event.summary, settings);
      return { type: "prepared", step: event.step, summary, durationMs: event.duration_ms };
    }
    case "run_started":
      return { type: "started", resumed: event.resumed };
    case "phase_started":
      return { type: "phaseStarted", phase: event.phase, name: event.name };
    case "progress":
      return { type: "progress", phase: event.phase, task: event.task, done: event.done, total: event.total };
    case "checkpoint": {
      const { phase, name, summary, duration_ms } = event;
      return { type: "checkpoint", phase, name, summary, durationMs: duration_ms };
    }
    case "provisional":
      return { type: "provisional", answer: event.answer };
    default:
      return undefined;
  }
}
