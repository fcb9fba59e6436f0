import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { chatWarning, hadChatReply } from "./chat-view.js";
import { wasJudgedByChat } from "./roles-view.js";
import type { RunRecord } from "./run-record.js";
import { outageWarning } from "./service-view.js";

/** What a first page says of a review, a source that was down, a chat model that did little, or no model. */
export function viewWarnings(run: RunRecord, say: Say): string[] {
  const { models, fallback_reason } = run.header.engine;
  return [
    run.review && escapeMarkdown(run.review.lead),
    outageWarning(run, say),
    chatWarning(run, say),
    models.length === 0 &&
      !wasJudgedByChat(run) &&
      say("warning.no_models", {
        chatted: hadChatReply(run),
        reason: fallback_reason && escapeMarkdown(fallback_reason),
      }),
  ].flatMap((warning) => warning || []);
}
