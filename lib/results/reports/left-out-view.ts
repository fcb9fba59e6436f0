import { skipKind } from "../../documents/skipped.js";
import { CITED_PAGES } from "../../engines/verify/given.js";
import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown } from "../../text/markdown.js";
import type { RunRecord } from "./run-record.js";

const NAMED = 30;
export const ON_FIRST_PAGE = 8;

/** The files, and the parts of files, that were not read: at most `most` by name, and a count of the rest. */
export function viewLeftOut({ header }: Pick<RunRecord, "header">, say: Say, most = NAMED): string[] {
  const corpora = header.corpora.filter(({ name }) => name !== CITED_PAGES);
  const skipped = corpora.flatMap(({ skipped }) => skipped).filter((file) => skipKind(file) !== "repeated");
  const lineOf = ({ location, reason }: (typeof skipped)[number]) => `${location}: ${reason}.`;
  const lines = [
    ...(header.verify?.document?.notices ?? []),
    ...skipped.filter((file) => skipKind(file) === "lost").map(lineOf),
    ...corpora.flatMap(({ left_out = [] }) => left_out),
    ...skipped.filter((file) => skipKind(file) !== "lost").map(lineOf),
  ];
  const rest = lines.length > most ? [say("not_read.more", { count: lines.length - most })] : [];
  return [...lines.slice(0, most).map(escapeMarkdown), ...rest];
}
