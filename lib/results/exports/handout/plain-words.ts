import { posix } from "node:path";
import { LEANS, STATUSES } from "../../../../schemas/common/vocabulary.js";
import { groupBy, rankBy } from "../../../platform/lists.js";
import { printable } from "../../../platform/printable.js";
import type { Say } from "../../../platform/templates/wording.js";
import type { RunHeader } from "../../../runs/run-header.js";
import { asPlainText, unescapeMarkdown } from "../../../text/markdown.js";
import { oneLine } from "../../../text/terms.js";
import type { StoredRun } from "../../audit/read-run.js";
import { viewLeftOut } from "../../reports/left-out-view.js";
import { outletOf } from "../../reports/quote-view.js";
import { daysInWords } from "./dates.js";
import { type Span, textOf } from "./handout.js";
import { HOLE, literally, phrasePattern } from "./known-phrases.js";
import { nameOfFile, type SourceNames, withoutFileNames } from "./readable-names.js";

const NAMED_ROWS = 4;

/** Of the document that a run of `verify` checked. */
function documentName({ verify }: RunHeader): string {
  const { title, name = "" } = verify?.document ?? {};
  return title && title !== posix.parse(name).name ? title : nameOfFile(name);
}

/** What is said instead of each line of the report that speaks of the folder or of the tool. */
export function rewording(run: StoredRun, header: RunHeader, reviewLead: string | undefined, say: Say) {
  const { verify } = run["audit_pack.json"];
  const document = verify?.document;
  const checked = document && { name: documentName(header), left: document.left_out.length > 0 };
  const follows = oneLine(printable(say("handout.follows", header.follows)));
  const lines: [RegExp, string][] = [
    [phrasePattern(say, "warning.no_models"), say("handout.no_models")],
    [phrasePattern(say, "warning.no_models", "chatted"), say("handout.no_models")],
    [phrasePattern(say, "warning.fallbacks", "count"), say("handout.fallbacks")],
    [phrasePattern(say, "verify.document", "name"), checked ? say("handout.document", checked) : ""],
    [phrasePattern(say, "verify.more", "count"), say("handout.more")],
    [phrasePattern(say, "table.legend_documents"), say("handout.legend_documents")],
    [phrasePattern(say, "table.legend_names"), say("handout.legend_names")],
    [phrasePattern(say, "studies.legend"), say("handout.legend_studies")],
    [phrasePattern(say, "not_read.lead"), say("handout.not_read")],
    [phrasePattern(say, "not_read.more", "count"), ""],
    [phrasePattern(say, "written.unjudged"), say("handout.unjudged")],
    [phrasePattern(say, "written.options.lead"), say("handout.options")],
    [phrasePattern(say, "warning.source_down", "sources"), say("handout.source_down")],
    [phrasePattern(say, "follows", "goal", "run"), follows],
    [phrasePattern(say, "follows", "goal", "focus", "run"), follows],
    [phrasePattern(say, "legend"), ""],

    [phrasePattern(say, "told_above", "cites"), ""],
  ];
  // A check of format 1 counts its statuses on its first page.
  const tallies = (verify ? STATUSES : []).flatMap((status) => {
    const [opening] = asPlainText(say("verify.status", { status: say(`status.${status}`), count: HOLE })).split(HOLE);
    return opening || [];
  });
  const unread = new Set(viewLeftOut({ header }, say).map(unescapeMarkdown));
  return (line: string): string | undefined => {
    if (unread.has(line) || tallies.some((opening) => line.startsWith(opening))) return "";
    if (line === reviewLead) return say("handout.reviewed");
    return lines.find(([pattern]) => line.search(pattern) === 0)?.[1];
  };
}

/**
 * Puts in words the report's own dates, the outlets that are a file's name, and the statuses that a report of format 1
 * gives in its lines. What stands in quotation marks is left as it is.
 */
export function plainSpans(run: StoredRun, names: SourceNames, say: Say) {
  const verdicts = STATUSES.flatMap((status) =>
    LEANS.map((lean) => {
      const verdict = (name: string) => say("verdict", { status: name, lean: say(`lean.${lean}`) });
      return [verdict(say(`status.${status}`)), verdict(say(`handout.status.${status}`))] as const;
    }),
  );
  const outlets = run["sources.jsonl"]
    .filter((source) => source.path && /[-_.\d]/.test(outletOf(source)) && /\p{L}/u.test(outletOf(source)))
    .map((source) => [outletOf(source), names.outlet(source)] as const)
    .filter(([given, readable]) => given !== readable);
  const instead = new Map([...verdicts, ...outlets]);
  const known = rankBy([...instead.keys()], ({ length }) => length).map(literally);
  const pattern = new RegExp(`“[^”]*”|「[^」]*」|(?<!\\w)(?:${known.join("|")})(?!\\w)`, "g");
  const asOf = phrasePattern(say, "as_of", "date");
  return (spans: Span[], isSubtitle: boolean): Span[] =>
    spans.map((span, at) => {
      const text = span.text.replace(pattern, (found) => instead.get(found) ?? found);
      const isDate = at === 0 && (span.bold ? /^[\d-]{10}$/.test(text) : isSubtitle && asOf.test(text));
      return { ...span, text: isDate ? daysInWords(text, say) : text };
    });
}

/** A table names a document's row by its file. It gets its title, unless another row has the same. */
export function rowNames(run: StoredRun, header: RunHeader, names: SourceNames) {
  const rows = header.table?.each === "document" ? (run["audit_pack.json"].table?.rows ?? []) : [];
  const titled = rows.map(({ name }) => {
    const source = run["sources.jsonl"].find(({ location }) => `/${location}`.endsWith(`/${name}`));
    return { name, title: source ? names.title(source) : withoutFileNames(name) };
  });
  const alike = groupBy(titled, ({ title }) => title);
  const shown = new Map(
    titled.map(({ name, title }) => {
      const place = name.split("/").map(nameOfFile).join(", ");
      return [name, alike.get(title)?.length === 1 ? title : place.endsWith(title) ? place : `${title} (${place})`];
    }),
  );
  return (spans: Span[]): Span[] => {
    const text = shown.get(textOf(spans));
    return text ? [{ text }] : spans;
  };
}

/** A title that the user did not choose may be made of a file's name, or of a table's first question. */
export function titleOf(given: string, run: StoredRun, header: RunHeader, say: Say): string {
  const { table } = run["audit_pack.json"];
  const { title, name } = header.verify?.document ?? {};
  if (name && given === say("verify.title", { title: title ?? name }))
    return say("verify.title", { title: documentName(header) });
  if (!table || given.search(phrasePattern(say, "table.title", "first")) !== 0) return given;
  const [count, names] = [table.rows.length, table.rows.slice(0, NAMED_ROWS).map(({ name }) => name)];
  return header.table?.each === "document"
    ? say("handout.of_documents", { count, topic: header.table.match })
    : say("handout.of_names", { names: names.join(say("comma")), more: count > NAMED_ROWS });
}
