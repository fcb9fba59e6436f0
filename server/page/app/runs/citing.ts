import { createContext } from "preact";
import type { Report, ReportQuote, Span } from "../../../../schemas/api/report.js";

/** A run whose quotes can be opened. */
export interface Cited {
  runId: string;
  report: Report;
}

/** What a citation opens. */
export interface Citation extends Cited {
  /** Of the claim that is cited, if one is. */
  statement?: string | undefined;
  quotes: ReportQuote[];
}

export function citationOf(cited: Cited, { claim: label, quotes }: Omit<Span, "text">): Citation {
  const claim = cited.report.claims.find((each) => each.label === label);
  const places = claim?.quotes ?? quotes ?? [];
  return { ...cited, statement: claim?.statement, quotes: places.flatMap((at) => cited.report.quotes[at] ?? []) };
}

/** Opens a span's citation. */
export const Citing = createContext<(span: Span) => void>(() => {});
