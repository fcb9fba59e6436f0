import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import { backingOf } from "../../engines/answers/backing.js";
import { rankBy, uniqueBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { rankedClusters, strength } from "../../rules/claims/best-quotes.js";
import { citation, escapeMarkdown } from "../../text/markdown.js";
import type { QuoteView } from "./quote-view.js";

const SHOWN = { clusters: 8, perCluster: 3, weightless: 4 };

/** One claim as the report words it: a line for lists, and its quotes in full. `bearing` says how it counts for the answer. */
export function viewClaim(
  claim: VerifiedClaim,
  evidence: readonly Evidence[],
  quotes: QuoteView,
  say: Say,
  bearing?: string,
) {
  const [pro, con] = [rankedClusters(evidence, "for"), rankedClusters(evidence, "against")];
  const reversals = rankBy(
    evidence.filter(({ stance }) => stance === "supersedes"),
    strength,
  );
  const cite = citation(claim.label);
  const verdict = say("verdict", { status: say(`status.${claim.status}`), lean: say(`lean.${claim.lean}`) });
  const conditions = claim.conditions.map((condition) => say(`condition.${condition}`)).join(say("semicolon"));
  const tally =
    pro.length + con.length > 0 ? say("tally", { for: pro.length, against: con.length }) : say("tally.none");
  const backing = backingOf(claim, evidence, { say, credit: (item) => quotes.credit(item) });
  const premise = pro.flat().find(({ stance }) => stance === "qualifies");
  const later = reversals.slice(0, 2).map((item) => say("later", { quote: quotes.plain(item) }));
  const remarks = [
    ...later,
    // A condition is of use only on a claim that otherwise holds.
    ...(premise && claim.lean === "supports" ? [say("premise", { quote: quotes.plain(premise) })] : []),
    ...(claim.lean === "refutes" && !claim.headline
      ? con.slice(0, 1).map(([item]) => say("rebuttal", { quote: quotes.plain(item) }))
      : []),
  ];
  const clusters = (side: typeof pro) =>
    side.slice(0, SHOWN.clusters).map((cluster) => ({
      first: quotes.full(cluster[0], cluster),
      rest: uniqueBy(cluster, ({ source_id }) => source_id)
        .slice(1, SHOWN.perCluster)
        .map((item) => quotes.full(item)),
    }));
  const weightless = (wanted: (item: Evidence) => boolean) => {
    const items = rankBy(
      evidence.filter((item) => !item.counted && wanted(item)),
      (item) => strength(item) + Number(item.kind === "retracted"),
    );
    const sources = uniqueBy(items, ({ source_id }) => source_id);
    return {
      clusters: sources.slice(0, SHOWN.weightless).map((item) => ({ first: quotes.full(item), rest: [] })),
      more: Math.max(0, sources.length - SHOWN.weightless),
    };
  };
  const groups = [
    { title: say("for"), clusters: clusters(pro), more: Math.max(0, pro.length - SHOWN.clusters) },
    { title: say("against"), clusters: clusters(con), more: Math.max(0, con.length - SHOWN.clusters) },
    { title: say("reversed"), ...weightless(({ stance }) => stance === "supersedes") },
    { title: say("unproven"), ...weightless(({ stance }) => stance === "unproven") },
    {
      title: say("not_counted"),
      ...weightless(({ stance }) => stance !== "unproven" && stance !== "supersedes"),
    },
  ];
  const statement = escapeMarkdown(claim.statement);
  const lineFor = (words: string) =>
    say("claim_line", {
      statement: words,
      cite,
      verdict,
      conditions,
      bearing,
      backing: backing ?? say("strength.uncounted"),
      refuted: claim.lean === "refutes",
    });
  return {
    claim,
    evidence,
    pro,
    con,
    reversals,
    cite,
    statement,
    verdict,
    tally,
    backing,
    tested: claim.answer && say("tested", { answer: escapeMarkdown(claim.answer) }),
    conditions,
    later,
    remarks,
    confidence: claim.confidence.toFixed(2),
    line: lineFor(statement),
    groups: groups.filter((group) => group.clusters.length > 0),
  };
}

export type ClaimView = ReturnType<typeof viewClaim>;
