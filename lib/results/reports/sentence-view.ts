import type { Sentence } from "../../../schemas/written.js";
import { unique } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { escapeMarkdown } from "../../text/markdown.js";
import type { ClaimView } from "./claim-view.js";
import { outletOf, type QuoteView } from "./quote-view.js";

const CREDITED_OUTLETS = 2;

export interface WrittenTools {
  views: readonly ClaimView[];
  quotes: QuoteView;
  say: Say;
}

export const citedBy = (sentences: readonly Sentence[], views: readonly ClaimView[]) =>
  unique(sentences.flatMap(({ labels }) => labels)).flatMap((label) =>
    views.filter(({ claim }) => claim.label === label),
  );

export const withoutStop = (words: string) => words.replace(/[.!。！]+$/, "").replace(/[.。](?=["”」]$)/, "");

/** A claim that holds reads as one more sentence. */
function standIn(view: ClaimView): Sentence | undefined {
  const { claim, pro, con, reversals } = view;
  const isOpposed = con.length > 0 && claim.status !== "VERIFIED";
  if (claim.lean !== "supports" || isOpposed || reversals.length > 0) return undefined;
  const evidence_ids = pro.map(([item]) => item.evidence_id);
  return { text: claim.statement, labels: [claim.label], evidence_ids, needs_credit: claim.status !== "VERIFIED" };
}

/** A claim that does not hold is quoted after the words that say so, or a reader would first take it for true. */
function doubted({ claim, pro, con, statement, cite, line }: ClaimView, say: Say): string {
  if (con.length === 0) return line;
  const key = claim.status === "REFUTED" || pro.length === 0 ? "contradicted" : "disputed";
  return say(`written.${key}`, { statement: withoutStop(statement), cite });
}

/** The model's words stay text. Only code makes a link, or says who reports what is not settled. */
export function viewSentences(sentences: readonly Sentence[], { views, quotes, say }: WrittenTools): string {
  let lastCredit = "";
  const lines = sentences.flatMap((given) => {
    const cited = citedBy([given], views);
    const [first] = cited;
    // The top of the page gives a headline claim as it stands.
    if (!first || (!given.text && first.claim.headline)) return [];
    const sentence = given.text ? given : standIn(first);
    const grounds = cited
      .flatMap(({ evidence }) => evidence)
      .filter(({ evidence_id }) => sentence?.evidence_ids.includes(evidence_id));
    const outlets = unique(grounds.map((item) => escapeMarkdown(outletOf(quotes.source(item)))));
    const credit = sentence?.needs_credit ? outlets.slice(0, CREDITED_OUTLETS).join(say("written.and")) : "";
    const same = !!credit && credit === lastCredit && outlets.length === 1;
    lastCredit = credit;
    if (!sentence?.text) return doubted(first, say);
    const cites = cited.map(({ cite }) => cite).join(" ");
    return say("written.sentence", {
      words: escapeMarkdown(withoutStop(sentence.text)),
      credit: !same && credit,
      same,
      cites,
    });
  });
  return lines.join(say("space"));
}

/** The reversal, condition or rebuttal of each claim whose sentences leave one out. */
export function untoldRemarks(sentences: readonly Sentence[], all: readonly Sentence[], views: readonly ClaimView[]) {
  const told = new Set(all.flatMap(({ evidence_ids }) => evidence_ids));
  return citedBy(sentences, views).flatMap(({ claim, evidence, remarks, cite }) => {
    const stances = ["supersedes", claim.lean === "refutes" ? "refutes" : "qualifies"];
    const isUntold = stances.some((stance) => {
      const own = evidence.filter((item) => item.stance === stance);
      return own.length > 0 && !own.some(({ evidence_id }) => told.has(evidence_id));
    });
    return isUntold && !claim.headline ? remarks.map((remark) => `${remark} ${cite}`) : [];
  });
}
