import type { Evidence } from "../../../schemas/evidence.js";
import type { BriefClaim } from "../../engines/roles/engine.js";
import { rankBy, uniqueBy } from "../../platform/lists.js";
import { rankedClusters, strength } from "../../rules/claims/best-quotes.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { oneLine } from "../../text/terms.js";
import { exclusionRule } from "./claim-cards.js";
import { outletOf } from "./quote-view.js";
import type { RunRecord } from "./run-record.js";

const QUOTES_A_SIDE = { headline: 4, finding: 2 };

/** The claims that the report gives, each with what a writer may say of it. */
export function briefClaims({ claims, evidence, sources }: Pick<RunRecord, "claims" | "evidence" | "sources">) {
  const sourceOf = new Map(sources.map((source) => [source.source_id, source]));
  const decisive = new Set(
    claims
      .filter(({ headline, lean }) => headline && lean !== "mixed")
      .flatMap((claim) => (claim.lean === "refutes" ? claim.refuting_evidence_ids : claim.supporting_evidence_ids)),
  );
  const decisiveQuotes = new Set(
    evidence.filter(({ evidence_id }) => decisive.has(evidence_id)).map(({ quote }) => quote),
  );
  const datedFirst = (item: Evidence) => strength(item) + (sourceOf.get(item.source_id)?.published_at ? 0.15 : 0);
  const shown = (role: BriefClaim["quotes"][number]["role"], items: readonly Evidence[]) =>
    items.flatMap(({ evidence_id, quote, source_id, origin, locator: { char_start, char_end } }) => {
      const source = sourceOf.get(source_id);
      if (!source) return [];
      const credit = { outlet: oneLine(outletOf(source)), date: source.published_at, origin: origin?.label ?? null };
      const place = { evidenceId: evidence_id, sourceId: source_id, locator: { char_start, char_end } };
      return { role, text: oneLine(quote), ...credit, ...place };
    });

  const exclusionOf = exclusionRule(claims, evidence);
  const evidenceOf = byClaim(evidence);
  return claims
    .filter((claim) => !exclusionOf(claim))
    .map(({ claim_id, label, statement, headline, status, lean, conditions, answer }): BriefClaim => {
      const own = evidenceOf(claim_id);
      const [pro, con] = [rankedClusters(own, "for", datedFirst), rankedClusters(own, "against", datedFirst)];
      const firsts = (side: typeof pro) =>
        side.slice(0, QUOTES_A_SIDE[headline ? "headline" : "finding"]).map(([item]) => item);
      const best = (items: Evidence[], wanted: Evidence["stance"]) =>
        rankBy(
          items.filter(({ stance }) => stance === wanted),
          datedFirst,
        ).slice(0, 1);
      const quotes = [
        ...shown("reversal", best(own, "supersedes")),
        ...shown("condition", best(pro.flat(), "qualifies")),
        ...shown("for", firsts(pro)),
        ...shown("against", firsts(con)),
        ...shown("unproven", best(own, "unproven")),
      ];
      return {
        label,
        statement,
        headline,
        status,
        lean,
        conditions,
        superseded: own.some(({ stance }) => stance === "supersedes"),
        isAnswer: !!answer,
        backsAnswer: own.some(({ quote }) => decisiveQuotes.has(quote)),
        tally: { for: pro.length, against: con.length },
        quotes: uniqueBy(quotes, ({ text }) => text),
      };
    });
}
