import { ROLES } from "../../../schemas/settings/engines.js";
import { roleUsesChat } from "../../../schemas/settings/role-engines.js";
import type { Settings } from "../../../schemas/settings.js";
import type { RunHeader } from "../../runs/run-header.js";
import { detectLanguage } from "../../text/language.js";
import { understand } from "../../text/question.js";

/** The answer to an open question is a choice of findings, many in other words than its own, so words alone do not serve. */
export const isClosed = ({ goal, focus }: Pick<RunHeader, "goal" | "focus">) =>
  understand(goal, focus).parts.every(({ kind }) => kind !== "open");

/**
 * Whether code words the searches, merges the claims and lays out the report, and leaves a chat model to read, judge and
 * write. Code can search only in the question's own words, so these must stand alone and be in the sources' language.
 */
export function isQuickRun(
  { goal, focus, follows, verify, table }: RunHeader,
  settings: Settings,
  sourceLanguage: string,
) {
  const language = detectLanguage(`${goal} ${focus ?? ""}`);
  return (
    settings.depth === "quick" &&
    ROLES.every((role) => roleUsesChat(settings, role)) &&
    !(follows || verify || table) &&
    isClosed({ goal, focus }) &&
    language !== "other" &&
    language === sourceLanguage
  );
}
