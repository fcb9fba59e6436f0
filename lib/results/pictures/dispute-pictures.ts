import type { VerifiedClaim } from "../../../schemas/claims.js";
import type { Evidence } from "../../../schemas/evidence.js";
import { interleave, rankBy, unique, uniqueBy } from "../../platform/lists.js";
import type { Say } from "../../platform/templates/wording.js";
import { rankedClusters } from "../../rules/claims/best-quotes.js";
import { byClaim } from "../../rules/claims/by-claim.js";
import { exclusionRule } from "../reports/claim-cards.js";
import { outletOf } from "../reports/quote-view.js";
import type { Picture, Tone } from "./picture.js";
import type { PicturedRun } from "./pictured-run.js";
import { drawTimeLine } from "./time-line.js";

interface Dispute {
  claims: VerifiedClaim[];
  /** Absent where the sides are answers to the run's question. */
  statement?: string;
  /** With the best quote of each independent source, strongest first. */
  sides: { side: string; tone: Tone; quotes: Evidence[] }[];
}

const MOST = { pictures: 3, rows: 10 };
const ANSWER_TONES: readonly Tone[] = ["figure", "other", "soft"];

function disputesOf({ claims, evidence, conclusion }: PicturedRun, say: Say): Dispute[] {
  const evidenceOf = byClaim(evidence);
  const best = (id: string, side: "for" | "against") => rankedClusters(evidenceOf(id), side).map(([item]) => item);
  const parts = conclusion?.parts.length ? conclusion.parts : conclusion ? [conclusion] : [];
  const ofAnswers = parts.flatMap((part): Dispute[] => {
    const answers = [part, ...part.alternatives.filter(({ relation }) => relation === "disputed")];
    const ids = answers.flatMap(({ claim_ids }) => claim_ids);
    const sides = answers.flatMap(({ short, claim_ids }, index) =>
      short
        ? { side: short, tone: ANSWER_TONES[index] ?? "ink", quotes: claim_ids.flatMap((id) => best(id, "for")) }
        : [],
    );
    const question = "question" in part && parts.length > 1 && { statement: part.question };
    return [{ claims: claims.filter(({ claim_id }) => ids.includes(claim_id)), sides, ...question }];
  });
  const isLeftOut = exclusionRule(claims, evidence);
  const ofClaims = claims
    .filter((claim) => !claim.answer && claim.status !== "REFUTED" && !isLeftOut(claim))
    .map((claim): Dispute => {
      const reversals = evidenceOf(claim.claim_id).filter(({ stance }) => stance === "supersedes");
      return {
        claims: [claim],
        statement: claim.statement,
        sides: [
          { side: say("for"), tone: "for", quotes: best(claim.claim_id, "for") },
          { side: say("against"), tone: "against", quotes: best(claim.claim_id, "against") },
          { side: say("picture.reversed"), tone: "other", quotes: uniqueBy(reversals, ({ cluster_id }) => cluster_id) },
        ],
      };
    });
  const weight = ({ claims: [claim] }: Dispute) => 2 * Number(claim?.headline) + Number(claim?.status === "CONTESTED");
  return [...ofAnswers, ...rankBy(ofClaims, weight)].filter(
    ({ sides }) => sides.filter(({ quotes }) => quotes.length > 0).length > 1,
  );
}

/** The sources of the main disputes, each on a time line. One whose sources have fewer than two dates has none. */
export function disputePictures(run: PicturedRun, say: Say): Picture[] {
  const sources = new Map(run.sources.map((source) => [source.source_id, source]));
  const pictures = disputesOf(run, say).flatMap(({ claims, statement, sides }): Picture[] => {
    const all = interleave(
      sides.map(({ side, tone, quotes }) =>
        quotes
          .flatMap(({ source_id }) => sources.get(source_id) ?? [])
          .map((source) => ({ side, tone, outlet: outletOf(source), date: source.published_at })),
      ),
    );
    const voices = rankBy(all.slice(0, MOST.rows), ({ date }) => (date ? -Date.parse(date) : -Number.MAX_VALUE));
    if (unique(voices.flatMap(({ date }) => date ?? [])).length < 2) return [];
    const cut = all.length > voices.length && { shown: voices.length, total: all.length };
    return [
      {
        labels: claims.map(({ label }) => label),
        caption: say("picture.dispute", { statement, ...cut }),
        description: voices.map(({ date, outlet, side }) => `${date ?? say("undated")}, ${outlet}: ${side}`).join("; "),
        ...drawTimeLine(voices, say("undated")),
      },
    ];
  });
  return pictures.slice(0, MOST.pictures);
}
