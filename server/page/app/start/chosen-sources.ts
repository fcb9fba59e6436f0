import type { OfferedSource, ServerInfo } from "../../../../schemas/api/server.js";
import { linesOf } from "../parts/format.js";
import type { Form } from "./form.js";

/** A search service has no list of its documents to make rows of. */
export const canServe = ({ kind }: OfferedSource, { task, rows }: Form) =>
  kind !== "missing" && !(kind === "service" && task === "table" && rows === "document");

/** As on the command line, a question or a document that the user's own library can serve stays on the machine. */
export function chosenSources(form: Form, { sources }: ServerInfo): OfferedSource[] {
  const isOn = ({ source, chosen }: OfferedSource) => form.picks[source] ?? chosen !== null;
  const staysHere =
    (form.task === "answer" || form.task === "check") && sources.some((one) => one.kind === "library" && isOn(one));
  const isPassedOver = ({ source, kind, chosen }: OfferedSource) =>
    staysHere && kind === "service" && chosen === "default" && !form.picks[source];
  return sources.filter((one) => canServe(one, form) && isOn(one) && !isPassedOver(one));
}

export const pagesOf = ({ pages }: Form, { offline }: ServerInfo) => (offline ? [] : linesOf(pages));

export const sourcesOf = (form: Form, info: ServerInfo) => [
  ...chosenSources(form, info).map(({ source }) => source),
  ...pagesOf(form, info),
];

export const costsMoney = (form: Form, info: ServerInfo) =>
  info.paidModels || chosenSources(form, info).some(({ paid }) => paid);
