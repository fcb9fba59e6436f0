import type { RunBody } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { keepsDefaults, sourcesOf } from "./chosen-sources.js";
import type { Form } from "./form.js";
import { linesOf } from "./lines.js";
import { planOf, topicOf } from "./plan-draft.js";
import { say } from "./say.js";

export const planIn = (form: Form) =>
  form.task === "research" && form.plan?.topic === topicOf(form) ? form.plan : undefined;

function askedIn(form: Form): RunBody {
  const { task, text, focus, file, isClaimList, rows, subjects, carried: { follow, match } = {} } = form;
  if (task === "check" && isClaimList && !file) return { workflow: "verify", claims: linesOf(text) };
  if (task === "check") return { workflow: "verify", document: file ?? { name: say("pastedText"), text } };
  if (task === "table") {
    const each = rows === "document" ? { each: rows, ...(match && { match }) } : { each: linesOf(subjects) };
    return { workflow: "table", questions: linesOf(text), ...each };
  }
  const plan = planIn(form);
  return { goal: text, ...(focus.trim() && { focus }), ...(follow && { follow }), ...(plan && { plan: planOf(plan) }) };
}

export function requestOf(form: Form, info: ServerInfo): RunBody {
  const { follow: _follow, match: _match, ...options } = form.carried ?? {};
  const named = !keepsDefaults(form, info) && { sources: sourcesOf(form, info) };
  return { ...askedIn(form), ...options, ...named, depth: form.depth ?? info.depth };
}
