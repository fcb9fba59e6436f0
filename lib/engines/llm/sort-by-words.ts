import { groupBy, rankBy, unique } from "../../platform/lists.js";
import { shareOfQuestion } from "../reading/term-weights.js";
import type { Topic } from "../roles/engine.js";
import { type Member, sayTheSame } from "./claim-groups.js";
import type { Sorted } from "./sorting.js";

/** Added to the share of the question's words that a claim has, in which the rarer weigh more. */
const WEIGHT = { place: 0.5, furtherSource: 0.15, sameSource: -0.1 };

/** Groups and ranks a chat model's raw claims with no further call. Each researcher has listed its best first. */
export function sortByWords({ question }: Topic, members: readonly Member[]): Sorted {
  const lists = groupBy(
    members.toSorted((a, b) => a.index - b.index),
    ({ viewpoint }) => viewpoint,
  );
  const shareOf = shareOfQuestion(
    question,
    members.map(({ text }) => text),
  );
  const worthOf = (member: Member) =>
    shareOf(member.text) + WEIGHT.place / Math.sqrt(1 + (lists.get(member.viewpoint)?.indexOf(member) ?? 0));
  const alike: [Member, ...Member[]][] = [];
  for (const member of rankBy(members, worthOf)) {
    const same = alike.find((own) => own.every((other) => sayTheSame(other, member)));
    if (same) same.push(member);
    else alike.push([member]);
  }
  const bySource = groupBy(alike, ([first]) => first.quote.sourceId);
  const ranked = rankBy(alike, (own) => {
    const sources = unique(own.map(({ quote }) => quote.sourceId)).length;
    const nth = bySource.get(own[0].quote.sourceId)?.indexOf(own) ?? 0;
    return worthOf(own[0]) + WEIGHT.furtherSource * (sources - 1) + WEIGHT.sameSource * nth;
  });
  return {
    // The normaliser leaves only the first few of high relevance.
    groups: ranked.map((own) => ({ statement: own[0].text, relevance: "high", slots: {}, members: own })),
    reasons: [],
    contradictions: [],
  };
}
