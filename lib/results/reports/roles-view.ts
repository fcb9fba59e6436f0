import { ROLES } from "../../../schemas/settings/engines.js";
import type { Say } from "../../platform/templates/wording.js";
import { hadChatReply } from "./chat-view.js";
import type { RunRecord } from "./run-record.js";

const localRoles = ({ header }: RunRecord) => ROLES.filter((role) => header.engine.roles?.[role] === "local");

export const wasJudgedByChat = (run: RunRecord) => hadChatReply(run) && !localRoles(run).includes("judge");

/** Whether the claims may be a chat model's words, and not the sources' own. */
export const wasWordedByChat = ({ calls }: RunRecord) =>
  calls.some(({ role, failure }) => !failure && (role === "extract" || role === "normalise"));

/** What a run with several engines left to the local one. Claims that were given were neither extracted nor merged. */
export function viewLocalRoles(run: RunRecord, say: Say): string | false {
  const { verify, table } = run.header;
  const roles = localRoles(run).filter((role) => !(verify || table) || (role !== "extract" && role !== "normalise"));
  const named = roles.map((role) => say(`role.${role}`));
  return named.length > 0 && say("method.local_roles", { roles: named.join(say("semicolon")) });
}
