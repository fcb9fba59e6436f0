import type { Evidence } from "../../../schemas/evidence.js";
import type { SearchRow } from "../../../schemas/logs.js";
import { groupBy, unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { reachedAny } from "../../retrieval/search/reach.js";
import { isCounterEvidence } from "../../rules/evidence/counter-evidence.js";
import { escapeMarkdown } from "../../text/markdown.js";
import type { ClaimView } from "./claim-view.js";
import { outletOf, type QuoteView } from "./quote-view.js";
import type { RunRecord } from "./run-record.js";

const OUTLETS_NAMED = 4;
/** What a search can bring against a claim, the gravest first. */
const CONTRARY = ["refutes", "supersedes", "qualifies", "unproven"] as const;

/** The searches made against each claim: a sentence on what came of them, and a line for each. */
export function attackViewer({ header, searches, failures }: RunRecord, quotes: QuoteView, say: Say) {
  const attacks = groupBy(
    searches.filter(({ phase }) => phase === "3.5"),
    ({ viewpoint }) => viewpoint,
  );
  const skipped = new Set(failures.flatMap(({ kind, claim_id }) => (kind === "verification_skipped" ? claim_id : [])));

  const named = (items: readonly Evidence[]) => {
    const outlets = unique(items.map((item) => escapeMarkdown(outletOf(quotes.source(item)))));
    const names = outlets.slice(0, OUTLETS_NAMED).join(say("comma"));
    return outlets.length > OUTLETS_NAMED ? say("attack.and_others", { names }) : names;
  };

  return ({ claim: { claim_id }, evidence }: ClaimView) => {
    const own = attacks.get(claim_id) ?? [];
    const broughtBy = ({ source_ids }: SearchRow) =>
      evidence.filter((item) => isCounterEvidence(item) && source_ids.includes(item.source_id));
    // Another search may have brought a quote against it, and then "nothing" would be untrue.
    const isOpposed = evidence.some(({ stance }) => stance !== "supports");
    const findingsOf = (search: SearchRow) => {
      const brought = groupBy(broughtBy(search), ({ stance }) => stance);
      const found = CONTRARY.flatMap((stance) => {
        const items = brought.get(stance);
        return items ? say(`attack.found.${stance}`, { names: named(items) }) : [];
      });
      if (found.length > 0) return found.join(say("semicolon"));
      if (!reachedAny(search)) return say("attack.failed");
      const count = search.source_ids.length;
      return count === 0 ? say("attack.empty") : say("attack.harmless", { count });
    };
    const made = own.filter(reachedAny);
    const outcome = made.some((search) => broughtBy(search).length > 0) ? "found" : isOpposed ? "no_more" : "nothing";
    const excuse = own.length > 0 ? "failed" : skipped.has(claim_id) ? "spent" : header.table ? "cell" : "not_due";
    return {
      summary: made.length > 0 ? say(`attack.made.${outcome}`, { count: made.length }) : say(`attack.none.${excuse}`),
      lines: own.map((search) =>
        say("attack.line", { query: escapeMarkdown(search.query), found: findingsOf(search) }),
      ),
    };
  };
}
