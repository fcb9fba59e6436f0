import type { Cell } from "../../../schemas/table.js";
import { buildTable } from "../../engines/table/build-table.js";
import { headingOf, wordsOfCell } from "../../engines/table/cell-words.js";
import { uniqueBy } from "../../platform/lists.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { claimExplainer } from "./claim-blocks.js";
import { viewClaim } from "./claim-view.js";
import { viewCommon } from "./common-view.js";
import { markdownTable } from "./markdown-table.js";
import { QuoteView } from "./quote-view.js";
import type { Report, RunRecord } from "./run-record.js";
import type { Templates } from "./templates.js";
import { viewWarnings } from "./warnings-view.js";

/** The table, whose cells cite their claims, and then each claim's quotes. */
export function renderTableReport(run: RunRecord, templates: Templates): Report {
  const { say } = templates;
  const { table: asked } = run.header;
  const table = buildTable(run);
  const quotes = new QuoteView(run.sources, say);
  const evidenceOf = byClaim(run.evidence);
  const views = new Map(
    run.claims.map((claim) => [claim.claim_id, viewClaim(claim, evidenceOf(claim.claim_id), quotes, say)]),
  );
  const cites = (ids: readonly string[]) => ids.flatMap((id) => views.get(id)?.cite ?? []).join(" ");
  const cellOf = (cell: Cell) => {
    if (cell.strength === "none") return "";
    const rivals = cell.alternatives.filter(({ relation }) => cell.strength === "disputed" && relation === "disputed");
    const former = cell.alternatives
      .filter(({ relation }) => relation === "replaced" || relation === "earlier")
      .map(({ relation, short, claim_ids }) =>
        say(`table.${relation}`, { short: escapeMarkdown(short), cite: cites(claim_ids) }),
      );
    const backing =
      cell.strength === "confirmed" || cell.strength === "likely" ? `*${say(`table.is_${cell.strength}`)}*` : "";
    const cited = cites([cell, ...rivals].flatMap(({ claim_ids }) => claim_ids));
    return [escapeMarkdown(wordsOfCell(cell, say)), backing, cited, ...former].filter(Boolean).join(" ");
  };
  const count = (state: string) => run.gaps.filter((gap) => gap.state === state).length;
  const summary =
    table.rows.length === 0
      ? say("table.no_rows", { matched: !!asked?.match })
      : say("table.summary", { rows: table.rows.length, answered: count("CLOSED"), cells: run.gaps.length });
  const unread = count("OPEN") > 0 && say("table.unread", { count: count("OPEN") });
  const isOfDocuments = asked?.each === "document";
  const placed = run.gaps.flatMap(({ subject = "", aspect = "", claim_ids }) => {
    const place = say("table.place", { row: escapeMarkdown(subject), column: escapeMarkdown(headingOf(aspect)) });
    return claim_ids.flatMap((id) => views.get(id) ?? []).map((claim) => ({ ...claim, place }));
  });
  // A claim whose cell came to be worded otherwise is in no cell, and still counts as tested.
  const loose = [...views.values()].map((claim) => ({ ...claim, place: claim.statement }));
  const view = {
    warnings: [unread, ...viewWarnings(run, say)].filter(Boolean),
    summary,
    match: asked?.match && say("table.match", { topic: escapeMarkdown(asked.match) }),
    table: markdownTable(
      { ...table, columns: table.columns.map(headingOf) },
      { corner: say(isOfDocuments ? "table.document" : "table.name"), cellOf },
    ),
    legend: table.rows.length > 0 && say(isOfDocuments ? "table.legend_documents" : "table.legend_names"),
    claims: uniqueBy([...placed, ...loose], ({ claim }) => claim.claim_id).map(claimExplainer(run, quotes, say)),
  };
  return {
    markdown: () => templates.render("table-report.md", { ...view, ...viewCommon(run, quotes, say) }),
    answer: [summary, unread].filter(Boolean).join(say("space")),
  };
}
