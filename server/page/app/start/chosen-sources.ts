import type { OfferedSource, ServerInfo } from "../../../../schemas/api/server.js";
import type { Form } from "./form.js";
import { linesOf } from "./lines.js";

/** A search service has no list of its documents to make rows of. */
export const canServe = ({ kind }: OfferedSource, { task, rows }: Form) =>
  kind !== "missing" && !(kind === "service" && task === "table" && rows === "document");

const isOn = ({ source, chosen }: OfferedSource, { picks }: Form) => picks[source] ?? chosen !== null;

/** Research with the server's defaults names no source. It goes on when one is down, and sends none a library's words. */
export const keepsDefaults = (form: Form, info: ServerInfo) =>
  form.task === "research" &&
  !form.carried?.follow &&
  pagesOf(form, info).length === 0 &&
  info.sources.every((one) => isOn(one, form) === (one.chosen === "default"));

/** A service that a request names may be sent words of the user's documents, so beside those it has to be ticked by hand. */
export function chosenSources(form: Form, info: ServerInfo): OfferedSource[] {
  const on = info.sources.filter((one) => canServe(one, form) && isOn(one, form));
  const staysHere = !keepsDefaults(form, info) && on.some(({ kind }) => kind === "library");
  return on.filter(
    ({ source, kind, chosen }) => !(staysHere && kind === "service" && chosen === "default" && !form.picks[source]),
  );
}

export const pagesOf = ({ pages }: Form, { offline }: ServerInfo) => (offline ? [] : linesOf(pages));

export const sourcesOf = (form: Form, info: ServerInfo) => [
  ...chosenSources(form, info).map(({ source }) => source),
  ...pagesOf(form, info),
];

export const costsMoney = (form: Form, info: ServerInfo) =>
  info.paidModels || chosenSources(form, info).some(({ paid }) => paid);
