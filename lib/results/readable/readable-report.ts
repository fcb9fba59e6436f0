import { type Report, SECTION_KINDS } from "../../../schemas/api/report.js";
import { citationsOf } from "../../engines/table/cell-words.js";
import { printable } from "../../platform/printable.js";
import { oneLine } from "../../text/terms.js";
import type { StoredRun } from "../audit/read-run.js";
import { sourceNames } from "../exports/handout/readable-names.js";
import { picturesOf } from "../pictures/pictures.js";
import { parseMarkdown, splitAt } from "../reports/html/parse-markdown.js";
import { referencesOf } from "../reports/html/references.js";
import { loadTemplates, WORDED_LANGUAGES } from "../reports/templates.js";
import { QuoteIndex } from "./quote-index.js";
import { sectionReader } from "./read-section.js";

/** The wording in which the report names its method. One in a user's own wording has no known language. */
export async function wordingOf({ report }: StoredRun) {
  for (const language of WORDED_LANGUAGES) {
    const { say } = await loadTemplates(language, undefined);
    if (report.includes(`\n## ${say("title.method")}\n`)) return { say, language };
  }
  return { say: (await loadTemplates("en", undefined)).say, language: null };
}

/** A run's own report as blocks of plain text, in which each citation leads to its quotes. */
export async function readableReport(run: StoredRun): Promise<Report> {
  const { say, language } = await wordingOf(run);
  const { gaps, conclusion, studies, table, verify } = run["audit_pack.json"];
  const [claims, evidence, sources] = [run["verified_claims.jsonl"], run["evidence.jsonl"], run["sources.jsonl"]];
  const studied = studies?.rows.flatMap(({ cells }) => cells.map(citationsOf)).filter(({ length }) => length > 0) ?? [];
  const index = new QuoteIndex(evidence, studied.flat());
  const names = sourceNames(({ source_id }) => evidence.find((item) => item.source_id === source_id)?.quote ?? "");
  const quotesOfCell = (copy: string, words: string) =>
    studied
      .filter((own) => own.map(({ quote }) => oneLine(printable(quote))).join(" … ") === words)
      .find(([first]) => sources.some(({ source_id, path }) => path === copy && source_id === first?.source_id))
      ?.map((citation) => index.of(citation));
  const titled = sources.map((source) => ({ ...source, title: names.title(source) }));
  const read = sectionReader(
    { references: referencesOf({ claims, evidence, sources }), index, names, quotesOfCell },
    picturesOf({ claims, evidence, sources: titled, gaps, conclusion }, say),
  );

  const { lead, parts } = splitAt(parseMarkdown(run.report), "h2");
  const opening = splitAt(lead, "h1");
  const kinds = SECTION_KINDS.filter((kind) => (table || kind !== "cells") && (verify || kind !== "table"));
  // A written section may have any title, but it comes before the report's own.
  const kindOf = (part: (typeof parts)[number]) =>
    kinds.find((kind) => part === parts.findLast(({ title }) => title === say(`title.${kind}`)));
  return {
    language,
    lead: read([...opening.lead, ...opening.parts.flatMap(({ tokens }) => tokens)]),
    sections: parts.map((part) => ({ title: part.title, kind: kindOf(part), blocks: read(part.tokens, kindOf(part)) })),
    claims: claims.map((claim) => ({ label: claim.label, statement: claim.statement, quotes: index.ofClaim(claim) })),
    quotes: index.quotes,
    sources: titled
      .filter(({ path }) => path)
      .map(({ source_id: sourceId, title, publisher, published_at: publishedAt, url, path: artifact }) => ({
        ...{ sourceId, title, publisher, publishedAt, url, artifact },
      })),
  };
}
