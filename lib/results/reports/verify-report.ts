import { STATUSES } from "../../../schemas/common/vocabulary.js";
import { CITED_PAGES } from "../../engines/verify/given.js";
import { groupBy, unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { countStatuses } from "../../rules/claims/status.js";
import { searchedClaims } from "../../rules/versions/outcomes.js";
import type { CheckedDocument } from "../../runs/run-header.js";
import { escapeMarkdown } from "../../text/markdown.js";
import { claimExplainer } from "./claim-blocks.js";
import { type ClaimView, viewClaim } from "./claim-view.js";
import { viewCommon } from "./common-view.js";
import { QuoteView } from "./quote-view.js";
import { resultOf, viewResults } from "./result-view.js";
import type { Report, RunRecord } from "./run-record.js";
import type { Templates } from "./templates.js";
import { viewWarnings } from "./warnings-view.js";

/** Only counted: nobody takes these for claims that were passed over. */
const UNLISTED = ["heading", "code", "reference", "own_report"];

/** The best quote of the side that the claim leans to, both sides in a dispute, and any later reversal. */
function bestQuotes({ claim, pro, con, reversals, evidence }: ClaimView, quotes: QuoteView, say: Say): string[] {
  const premise = claim.conditions.includes("premise") && pro.flat().find(({ stance }) => stance === "qualifies");
  const sides = [
    { side: say("for"), item: premise || pro[0]?.[0] },
    { side: say("against"), item: con[0]?.[0] },
  ];
  if (claim.lean === "refutes") sides.reverse();
  const disputed = claim.status === "CONTESTED" || claim.lean === "mixed";
  const shown = [...sides.slice(0, disputed ? 2 : 1), { side: say("reversed"), item: reversals[0] }];
  if (claim.lean === "none" && !reversals[0]) shown.push({ side: say("not_counted"), item: evidence[0] });
  return shown.flatMap(({ side, item }) => (item ? say("side", { side, voices: quotes.plain(item) }) : []));
}

function viewDocument({ name, left_out, links }: CheckedDocument, run: RunRecord, say: Say) {
  const cited = run.header.corpora.find((corpus) => corpus.name === CITED_PAGES);
  const passedOver = run.searches.flatMap(({ passed_over }) => passed_over);
  const copies = unique(passedOver.filter(({ reason }) => reason === "own_document").map(({ title }) => title));
  const reasons = [...groupBy(left_out, ({ reason }) => reason)].map(([reason, own]) => ({
    title: say("verify.left_out", { reason: say(`left_out.${reason}`), count: own.length }),
    texts: UNLISTED.includes(reason) ? [] : own.map(({ text }) => escapeMarkdown(text)),
  }));
  const unread = cited?.skipped ?? [];
  return {
    summary: say("verify.document", {
      name: escapeMarkdown(name),
      left: left_out.filter(({ reason }) => !UNLISTED.includes(reason)).length,
      cited: links.length,
      read: links.length - unread.length,
    }),
    copies: copies.length > 0 && say("verify.copies", { names: copies.map(escapeMarkdown).join(say("comma")) }),
    reasons,
    unread,
  };
}

/** What is wrong and what is right, one table row a claim, then the quotes of the claims that have any. */
export function renderVerifyReport(run: RunRecord, templates: Templates): Report {
  const { say } = templates;
  const { verify } = run.header;
  const quotes = new QuoteView(run.sources, say);
  const evidenceOf = byClaim(run.evidence);
  const searched = searchedClaims(run.searches);
  const explain = claimExplainer(run, quotes, say);
  const rows = run.claims.map((claim) => {
    const view = viewClaim(claim, evidenceOf(claim.claim_id), quotes, say);
    const nothing = say(searched.has(claim.claim_id) ? "verify.nothing" : "verify.unsearched");
    return {
      ...explain(view),
      searched: searched.has(claim.claim_id),
      result: say(`verify.result.${resultOf(view)}`),
      ids: escapeMarkdown((claim.input_ids ?? []).join(", ")),
      status: say(`status.${claim.status}`),
      lean: say(`lean.${claim.lean}`),
      best: bestQuotes(view, quotes, say).join(say("dot")) || nothing,
    };
  });
  const { summary, results, answer } = viewResults(rows, quotes, say);
  const counts = countStatuses(run.claims);
  const unsearched = rows.filter(({ claim }) => !searched.has(claim.claim_id)).length;
  const view = {
    outcome: unsearched === 0 ? say("verify.complete") : "",
    warnings: [
      unsearched > 0 && say("verify.warning", { count: unsearched, total: rows.length }),
      ...viewWarnings(run, say),
    ].filter(Boolean),
    summary,
    statuses: STATUSES.filter((status) => counts[status] > 0).map((status) =>
      say("verify.status", { status: say(`status.${status}`), count: counts[status], means: say(`means.${status}`) }),
    ),
    results,
    document: verify?.document && viewDocument(verify.document, run, say),
    rows,
  };
  return {
    markdown: () => templates.render("verify-report.md", { ...view, ...viewCommon(run, quotes, say) }),
    answer,
  };
}
