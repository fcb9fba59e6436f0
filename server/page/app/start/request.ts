import type { RunBody } from "../../../../schemas/api/runs.js";
import type { ServerInfo } from "../../../../schemas/api/server.js";
import { linesOf } from "../parts/format.js";
import { sourcesOf } from "./chosen-sources.js";
import type { Form } from "./form.js";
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

/** The server's defaults are left unnamed, since a run goes on without one of those that is down. */
export function requestOf(form: Form, info: ServerInfo): RunBody {
  const { follow, match: _match, ...options } = form.carried ?? {};
  const sources = sourcesOf(form, info);
  const defaults = info.sources.flatMap(({ source, chosen }) => (chosen === "default" ? source : []));
  const isDefault = form.task === "research" && !follow && sources.join() === defaults.join();
  return { ...askedIn(form), ...options, ...(!isDefault && { sources }), depth: form.depth ?? info.depth };
}
