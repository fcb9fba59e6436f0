import { stringify } from "csv-stringify/sync";
import type { StoredRun } from "../audit/read-run.js";

const COLUMNS = ["label", "claim_id", "statement", "status", "lean", "confidence", "conditions", "for", "against"];

/** Spreadsheets skip leading space before a formula, and some read full-width signs as one. */
const asText = (cell: string) => (/^\s*[=+\-@＝＋－＠]/u.test(cell) ? `'${cell}` : cell);

/** One claim a row. The byte order mark makes Excel read the file as UTF-8. */
export function claimsCsv(run: StoredRun): string {
  const evidence = new Map(run["evidence.jsonl"].map((item) => [item.evidence_id, item]));
  const sources = new Map(run["sources.jsonl"].map((source) => [source.source_id, source]));
  const quotes = (ids: readonly string[]) =>
    ids
      .flatMap((id) => evidence.get(id) ?? [])
      .map(({ quote, url, source_id }) => `${quote} (${url ?? sources.get(source_id)?.title ?? source_id})`)
      .join("\n");
  const rows = run["verified_claims.jsonl"].map((claim) => ({
    ...claim,
    conditions: claim.conditions.join(", "),
    for: quotes(claim.supporting_evidence_ids),
    against: quotes(claim.refuting_evidence_ids),
  }));
  return stringify(rows, {
    bom: true,
    header: true,
    columns: COLUMNS,
    record_delimiter: "windows",
    quoted_string: true,
    cast: { string: asText },
  });
}
