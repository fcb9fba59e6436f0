import type { Contradiction } from "../../../schemas/claims.js";
import type { Relevance } from "../../../schemas/vocabulary.js";
import { type Claim, claimId } from "../../claims/claim.js";
import type { LocalModels } from "../../models/ports.js";
import { numbersIn } from "../../text/numbers.js";
import type { Judge, Normalised, Normaliser, Topic } from "../engine.js";
import { type Candidate, likeness, rankCandidates } from "./candidates.js";
import { areOpposed, isNegated } from "./comparison.js";
import { has, matchesOf, themeOf } from "./cues.js";
import { reportsFinding } from "./evidence-kind.js";
import { parseStatement } from "./grammar.js";
import { compareClaims } from "./sameness.js";
import type { SourceLookup } from "./surroundings.js";

/** A claim is kept only while its relevance is at least this share of the best one's. */
const RELEVANCE_SHARE = { question: 0.5, openGoal: 0.33 };
const CLAIMS_FROM_ONE_SOURCE = 4;
/** The first of the ranked claims are of high relevance, and the last of low. */
const SHARE = { high: 0.15, low: 0.3 };
const CONTRADICTION_LIKENESS = 0.65;
const MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)";
const TIME = new RegExp(
  `\\b(?:in|since|by|on|until|between|before|after|during) (?:${MONTH}(?: \\d{1,2}\\b)?(?:,? \\d{4})?|(?:19|20)\\d\\d)|\\d{4}年(?:\\d{1,2}月)?`,
  "i",
);

/** The study or speaker of a claim's own quote, if the claim is about it rather than passing on its finding. */
export function originItIsAbout(statement: string, own: Pick<Candidate, "origin" | "kind"> | undefined) {
  const origin = own?.origin ?? null;
  const isAboutOrigin =
    !!origin?.label &&
    statement.includes(origin.label) &&
    (origin.type === "speaker" || has("retraction", statement) || !reportsFinding(statement));
  return isAboutOrigin && own?.kind !== "finding" ? origin : null;
}

export function toClaim(
  statement: string,
  relevance: Relevance,
  found: Pick<Candidate, "quote" | "origin" | "kind">[],
  headline: boolean,
): Claim {
  const [limit] = matchesOf("qualifier", statement);
  return {
    id: claimId(statement),
    statement,
    headline,
    key: relevance === "high" || has("key_claim", statement) || numbersIn(statement).length > 0,
    slots: {
      ...parseStatement(statement),
      polarity: isNegated(statement) ? "negative" : "positive",
      time_constraint: TIME.exec(statement)?.[0] ?? null,
      scope: limit ? statement.slice(limit.index).replace(/[.。]$/, "") : null,
      decision_relevance: relevance,
      theme: themeOf(statement),
    },
    quotes: found.map(({ quote }) => quote),
    about: headline ? null : originItIsAbout(statement, found[0]),
  };
}

type Group = [Candidate, ...Candidate[]];

/** Best first, each candidate joins a kept claim, is left out with a reason, or is kept. */
async function select(
  candidates: Candidate[],
  { headlines, open }: Topic,
  limit: number,
  models: LocalModels | undefined,
) {
  const groups: Group[] = [];
  const reasons = new Map<number, string>();
  const restating = headlines.map((): Candidate[] => []);
  const best = Math.max(0, ...candidates.map(({ relevance }) => relevance));
  for (const candidate of candidates) {
    const headline = restating[headlines.findIndex((statement) => claimId(statement) === claimId(candidate.text))];
    const full = groups.length + headlines.length >= limit;
    // Once the list is full, only a merge could change it, and that needs no entailer.
    const relations = await Promise.all(
      groups.map(([kept]) => compareClaims(kept, candidate, full ? undefined : models)),
    );
    const same =
      headline ??
      groups.find(([kept], index) => relations[index] === "same" || claimId(kept.text) === claimId(candidate.text));
    const repeated = groups[relations.indexOf("repeats")];
    const fromSource = groups.filter(([{ quote }]) => quote.sourceId === candidate.quote.sourceId).length;
    if (same) same.push(candidate);
    else if (candidate.restatesHeadline) reasons.set(candidate.index, "repeats a headline claim");
    else if (repeated) reasons.set(candidate.index, `repeats ${claimId(repeated[0].text)}`);
    else if (
      candidate.relevance < RELEVANCE_SHARE[open ? "openGoal" : "question"] * best &&
      candidate.merit < best &&
      !has("retraction", candidate.text)
    )
      reasons.set(candidate.index, "too far from the question");
    else if (fromSource >= CLAIMS_FROM_ONE_SOURCE && candidates.length > 2 * limit && candidate.merit < best)
      reasons.set(candidate.index, "its source has given enough claims");
    else if (!full) groups.push([candidate]);
  }
  return { groups, restating, reasons };
}

async function findContradictions(
  groups: Group[],
  headlines: string[],
  refutes: (claim: Candidate, other: Candidate) => Promise<boolean>,
): Promise<Contradiction[]> {
  const kept = groups.map(([first]) => first);
  const between = (a: string, b: string): Contradiction => ({
    claim_ids: [claimId(a), claimId(b)],
    description: `"${a}" against "${b}"`,
  });
  const withHeadlines = headlines.flatMap((headline, index) =>
    kept
      .filter(({ sides }) => sides[index] === "against")
      .slice(0, 1)
      .map(({ text }) => between(headline, text)),
  );
  const pairs = kept.flatMap((a, index) =>
    kept
      .slice(index + 1)
      .filter((b) => likeness(a, b) >= CONTRADICTION_LIKENESS && areOpposed(a.text, b.text))
      .map((b) => [a, b] as const),
  );
  const refuted = await Promise.all(pairs.map(([a, b]) => refutes(a, b)));
  return [...withHeadlines, ...pairs.filter((_, index) => refuted[index]).map(([a, b]) => between(a.text, b.text))];
}

export function localNormaliser(lookup: SourceLookup, models: LocalModels | undefined, judge: Judge): Normaliser {
  return {
    async normalise({ topic, rawClaims, limit }): Promise<Normalised> {
      const candidates = await rankCandidates(topic, rawClaims, { lookup, models, judge });
      const { groups, restating, reasons } = await select(candidates, topic, limit, models);
      const relevanceAt = (rank: number): Relevance =>
        rank < SHARE.high * groups.length ? "high" : rank < (1 - SHARE.low) * groups.length ? "medium" : "low";
      const members = [...restating, ...groups];
      const claims = [
        ...topic.headlines.map((statement, index) => toClaim(statement, "high", restating[index] ?? [], true)),
        ...groups.map((group, rank) => toClaim(group[0].text, relevanceAt(rank), group, false)),
      ];
      const fates = rawClaims.map((_, index) => {
        const claim = claims[members.findIndex((group) => group.some((member) => member.index === index))];
        return claim
          ? { claimId: claim.id }
          : { reason: reasons.get(index) ?? `ranked below the ${limit} claims kept` };
      });
      const contradictions = await findContradictions(groups, topic.headlines, async (claim, other) => {
        const [judgement] = await judge.judge({
          topic,
          claim: { statement: claim.text, headline: false, quotes: [claim.quote] },
          quotes: [other.quote],
        });
        return judgement?.stance === "refutes";
      });
      return { claims, fates, contradictions };
    },
  };
}
