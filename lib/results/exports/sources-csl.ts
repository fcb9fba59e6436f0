import type { StoredRun } from "../audit/read-run.js";
import { cslName } from "./csl-names.js";

function cslDate(date: string | null) {
  const parts = date?.match(/^\d{4}(-\d{2}){0,2}/)?.[0];
  return parts ? { "date-parts": [parts.split("-").map(Number)] } : undefined;
}

/** The sources as CSL-JSON, which has no null: what is unknown is left out. */
export function sourcesCsl(run: StoredRun): string {
  const items = run["sources.jsonl"].map((source) => ({
    id: source.source_id,
    type: source.doi ? "article" : source.url ? "webpage" : "document",
    title: source.title ?? undefined,
    author: source.authors?.map((name, _, all) => cslName(name, !!source.doi || all.length > 1)),
    publisher: source.publisher ?? undefined,
    // Citation styles print a site's or journal's name from here, and seldom print the publisher of a web page.
    "container-title": (source.url && source.publisher) || undefined,
    URL: source.url ?? undefined,
    DOI: source.doi ?? undefined,
    issued: cslDate(source.published_at),
    accessed: cslDate(source.retrieved_at),
  }));
  return `${JSON.stringify(items, null, 2)}\n`;
}
