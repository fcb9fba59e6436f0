import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence, SourceRow } from "../../../schemas/evidence.js";
import { groupBy } from "../../lists.js";
import { escapeMarkdown, unescapeMarkdown } from "../markdown.js";
import { outletOf } from "../quote-view.js";
import type { RunRecord } from "../run-record.js";

export type Quoted = Pick<Evidence, "source_id" | "quote" | "locator"> & Partial<Evidence>;

/** Text as it reads once the report's Markdown is parsed. */
const asPrinted = (text: string) => unescapeMarkdown(escapeMarkdown(text));

/** Finds the claims, sources and quotes that the report's Markdown names. */
export function referencesOf({ claims, sources, evidence }: Pick<RunRecord, "claims" | "sources" | "evidence">) {
  const byAnchor = new Map(claims.map((claim) => [`#${claim.label.toLowerCase()}`, claim]));
  const byPath = groupBy(sources, ({ path }) => path);
  const quoted: Quoted[] = [...evidence, ...evidence.flatMap(({ retraction }) => retraction ?? [])];
  const quotesOf = groupBy(
    quoted.map((item) => ({ item, printed: asPrinted(item.quote) })),
    ({ item }) => item.source_id,
  );
  return {
    claimAt: (anchor: string) => byAnchor.get(anchor),

    /** Outlets that carry the same text share a stored copy, so the words near the link tell them apart. */
    sourceAt(path: string, words: readonly string[]): SourceRow | undefined {
      const copies = byPath.get(path) ?? [];
      const named = copies.filter((source) => words.includes(asPrinted(outletOf(source))));
      return named[0] ?? copies[0];
    },

    /** The longest of a source's quotes that the words hold, as judged for `claim` if it was. */
    quoteIn(words: string, { path }: SourceRow, claim: VerifiedClaim | undefined) {
      const isOwn = ({ claim_id }: Quoted) => Number(claim_id === claim?.claim_id);
      return (byPath.get(path) ?? [])
        .flatMap(({ source_id }) => quotesOf.get(source_id) ?? [])
        .filter(({ printed }) => words.includes(printed))
        .sort((a, b) => b.printed.length - a.printed.length || isOwn(b.item) - isOwn(a.item))[0];
    },
  };
}

export type References = ReturnType<typeof referencesOf>;
