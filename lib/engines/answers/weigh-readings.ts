import { rankBy, unique } from "../../platform/lists.js";
import { DAY_MS } from "../../platform/time.js";
import type { Claim } from "../../rules/claims/claim.js";
import type { Judgement } from "../../rules/evidence/judgement.js";
import { isCounted, sideOf } from "../../rules/evidence/scoring.js";
import { periodsIn } from "../../text/periods.js";
import { isAboutNow, isAboutThePast } from "../../text/question.js";
import { compareAnswers } from "../../text/same-answer.js";
import { namesAnEffect } from "../../text/wording/comparison.js";
import { has } from "../../text/wording/cues.js";
import { isOwn } from "../authority/own-documents.js";
import { settle } from "../authority/settle.js";
import { isConclusion } from "../passages/papers.js";
import { type SourceLookup, surroundingsOf } from "../passages/surroundings.js";
import { voteFor, votesIn } from "../reading/answer-groups.js";
import type { Reading } from "../roles/reader.js";

/** How far under the best answering window one can be, and still be about the same thing. */
const MARGIN = { relevance: 3.5, coverage: 0.3 };
/** Another answer is held against a claim only if it is nearly as sure, and as close to the question. */
const RIVAL = { share: 0.5, coverage: 0.15, leastCoverage: 0.55, enoughCoverage: 0.6 };
/** Figures that were published closer together than this are a dispute, and not a change. */
const DAYS_TO_CHANGE = 14;

type Weighed = Judgement & { claimId: string };

const asJudgement = (
  claimId: string,
  { window: _window, answer: _answer, denied: _denied, standing: _standing, ...judgement }: Reading,
): Weighed => ({ ...judgement, claimId });

/** What did not pass the second check, or is much further from the question than what says otherwise, is shown and not counted. */
function withDoubts<One extends Reading>(readings: readonly One[], lookup: SourceLookup): One[] {
  const answering = readings.filter((one) => one.standing !== "weak" && isCounted(one));
  const isNear = ({ window, stance, quote }: Reading) =>
    !answering.some((other) => {
      // A conclusion is as near as its whole paper, and is always read as yes or no. Unchecked, it outdoes only its like.
      if (other.standing !== "checked" && isConclusion(lookup, other.quote) && !isConclusion(lookup, quote))
        return false;
      const [further, less] = [other.window.relevance - window.relevance, other.window.coverage - window.coverage];
      return (
        sideOf(other.stance) !== sideOf(stance) &&
        (further > MARGIN.relevance || (further > 0 && less > MARGIN.coverage))
      );
    });
  return readings.map((one) =>
    !isCounted(one) || (one.standing === "checked" && isNear(one)) ? one : { ...one, kind: "unsure" },
  );
}

/** With nothing that counts, the best plausible reading does, alone: one source then states the answer. */
function withBestAlone<One extends Reading>(
  weighed: readonly One[],
  original: readonly One[],
  lookup: SourceLookup,
): One[] {
  if (weighed.some(isCounted)) return [...weighed];
  const mayStand = (one: Reading) => {
    if (one.standing === "weak" || one.kind === "replaced" || sideOf(one.stance) === "none") return false;
    const { text } = surroundingsOf(lookup, one.quote);
    return (
      isCounted(one) ||
      (one.answer !== null ? !has("debunk", text) : one.stance === "refutes" && !has("advocacy", text))
    );
  };
  const [best] = rankBy(
    original.filter(mayStand),
    ({ certainty, window }) => certainty + window.relevance / 10 + window.coverage / 2,
  );
  return weighed.map((one, index) =>
    original[index] !== best || !best ? one : { ...best, kind: isCounted(best) ? best.kind : "report" },
  );
}

function weighYesNo(question: string, readings: readonly Reading[], lookup: SourceLookup): Reading[] {
  const dateOf = ({ quote }: Reading) => lookup(quote.sourceId).published_at;
  const weighed = withBestAlone(withDoubts(readings, lookup), readings, lookup);
  if (!isAboutThePast(question) || namesAnEffect(question) || periodsIn(question).length > 0) return weighed;
  // A source written before an event cannot refute it. The event is no earlier than its first report.
  const [reported] = weighed
    .flatMap((one) => (one.stance === "supports" && isCounted(one) ? (dateOf(one) ?? []) : []))
    .sort();
  const denials = weighed.filter((one) => one.stance === "refutes" && isCounted(one));
  const isEarlier = (one: Reading) => !!reported && (dateOf(one) ?? reported) < reported;
  return weighed.map((one) => (denials.includes(one) && isEarlier(one) ? { ...one, kind: "outdated" } : one));
}

function weighFacts(
  question: string,
  claims: readonly Claim[],
  readings: readonly Reading[],
  lookup: SourceLookup,
): Weighed[] {
  const votes = votesIn(readings);
  const doubted = withDoubts(votes, lookup);
  const claimOf = ({ answer }: Reading) =>
    claims.find((claim) => compareAnswers(claim.answer ?? "", answer ?? "") === "same");
  const groups = rankBy(
    claims.map((claim) => ({ claim, own: doubted.filter((one) => claimOf(one) === claim) })),
    ({ own }) => voteFor(own),
  );
  const [leader] = groups;
  const [leaderVote, isAlone] = [
    voteFor(leader?.own ?? []),
    !leader || unique(leader.own.filter(isCounted).map(({ quote }) => quote.sourceId)).length < 2,
  ];
  // Where one source is all that an answer has, another's figure is worth as much, checked or not.
  const standing = groups.filter(
    ({ claim, own }) =>
      claim === leader?.claim ||
      (isAlone &&
        /\d/.test(claim.answer ?? "") &&
        own.some(({ window }) => window.coverage >= RIVAL.leastCoverage) &&
        voteFor(own) >= RIVAL.share * leaderVote),
  );
  for (const group of standing)
    group.own = withBestAlone(
      group.own,
      votes.filter((one) => claimOf(one) === group.claim),
      lookup,
    );

  const timesOf = (own: readonly Reading[]) =>
    own.map(({ quote }) => Date.parse(lookup(quote.sourceId).published_at ?? ""));
  const changes = isAboutNow(question) && periodsIn(question).length === 0;
  return groups.flatMap(({ claim, own }) => {
    const sources = own.map(({ quote }) => quote.sourceId);
    const closest = Math.max(0, ...own.map(({ window }) => window.coverage));
    const nearEnough = Math.min(closest - RIVAL.coverage, RIVAL.enoughCoverage);
    const surest = Math.max(0, ...own.map(({ certainty }) => certainty));
    const rivals = groups
      .filter((other) => compareAnswers(claim.answer ?? "", other.claim.answer ?? "") === "conflicting")
      .flatMap((other) => other.own.filter(isCounted))
      .filter(
        ({ certainty, window, quote }) =>
          certainty >= RIVAL.share * surest && window.coverage >= nearEnough && !sources.includes(quote.sourceId),
      );
    const against = rivals.flatMap((rival): Reading[] => {
      const [time = Number.NaN] = timesOf([rival]);
      const isApart = (sign: number) =>
        changes &&
        !isOwn(lookup, rival.quote) &&
        timesOf(own).every((mine) => sign * (time - mine) >= DAYS_TO_CHANGE * DAY_MS);
      if (isApart(-1)) return [];
      return [{ ...rival, stance: isApart(1) ? "supersedes" : "refutes", reason: `it gives ${rival.answer}` }];
    });
    const denials = readings.filter(
      ({ denied, window }) =>
        denied && compareAnswers(claim.answer ?? "", denied) === "same" && window.coverage >= nearEnough,
    );
    return [...own, ...against, ...denials].map((one) => asJudgement(claim.id, one));
  });
}

/** What the readings for one question say of the claims that answer it. It makes no call. */
export function weighReadings(
  claims: readonly Claim[],
  read: readonly Reading[],
  lookup: SourceLookup,
  asOf: string,
): Weighed[] {
  const question = claims[0]?.asks;
  if (!question) return [];
  const readings = settle(question, read, lookup, asOf);
  if (question.kind === "fact") return weighFacts(question.text, claims, readings, lookup);
  return claims.flatMap(({ id }) => weighYesNo(question.text, readings, lookup).map((one) => asJudgement(id, one)));
}
