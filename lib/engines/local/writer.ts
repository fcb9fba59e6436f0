import type { Sentence } from "../../../schemas/written.js";
import { rankBy } from "../../platform/lists.js";
import type { Brief, BriefClaim, BriefRequest } from "../roles/engine.js";

const ANSWER_CLAIMS = 3;
const FINDINGS = 10;
/** How many places in the order of relevance a claim gains by what the evidence showed. */
const PLACES_GAINED = { VERIFIED: 6, CONTESTED: 4, CONDITIONED: 3, REFUTED: 3, UNSUPPORTED: 0 };

/** The claims, other than headlines, that the evidence says something about: most worth telling first. */
export function rankFindings(claims: readonly BriefClaim[]): BriefClaim[] {
  const found = claims.filter(({ headline, lean, superseded }) => !headline && (lean !== "none" || superseded));
  const gain = (claim: BriefClaim) =>
    PLACES_GAINED[claim.status] + (claim.superseded || claim.backsAnswer ? PLACES_GAINED.VERIFIED * 2 : 0);
  return rankBy(found, (claim) => gain(claim) - found.indexOf(claim));
}

/** A claim in its own words, in the place of a written sentence. */
export const claimItself = (label: string): Sentence => ({
  text: null,
  labels: [label],
  evidence_ids: [],
  needs_credit: false,
});

/** Writes no sentence of its own: it chooses which claims go on the first page. */
export const localWriter = {
  async brief({ claims }: Pick<BriefRequest, "claims">): Promise<Brief> {
    const ranked = rankFindings(claims);
    const standing = ranked.filter(({ lean, superseded }) => lean === "supports" && !superseded);
    const answer = claims.some(({ headline }) => headline)
      ? []
      : (standing.length > 0 ? standing : ranked).slice(0, ANSWER_CLAIMS);
    const labels = (chosen: typeof claims) => chosen.map(({ label }) => label);
    return {
      answer: labels(answer),
      findings: labels(ranked.filter((claim) => !answer.includes(claim)).slice(0, FINDINGS)),
    };
  },
};
