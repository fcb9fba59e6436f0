import type { Contradiction } from "../../../schemas/claims.js";
import { RELEVANCES } from "../../../schemas/common/vocabulary.js";
import { groupBy, interleave, rankBy, uniqueBy } from "../../platform/lists.js";
import { type Claim, claimId } from "../../rules/claims/claim.js";
import { excerptKey } from "../../rules/evidence/judgement.js";
import { termsOf } from "../../text/terms.js";
import { themeOf } from "../../text/wording/cues.js";
import { toClaim } from "../judge/to-claim.js";
import { classify } from "../passages/evidence-kind.js";
import { type SourceLookup, surroundingsOf, textOf } from "../passages/surroundings.js";
import type { Normaliser, Topic } from "../roles/engine.js";
import { contradict, type Group, joinRepeats, type Member } from "./claim-groups.js";
import type { LlmContext } from "./llm-context.js";
import { sortByWords } from "./sort-by-words.js";
import { type Side, type Sorted, sortClaims } from "./sorting.js";

/** The most raw claims that a model is shown, taken from each viewpoint in turn. */
const MOST_SHOWN = 160;
/** Each claim of high relevance opens a gap, so only this share of the places may have it. */
const HIGH_SHARE = 0.25;

function contradictionsOf(claims: Claim[], proposed: Claim[][]): Contradiction[] {
  const inWords = claims.flatMap((a, index) =>
    claims.slice(index + 1).flatMap((b) => (contradict(a.statement, b.statement) ? [[a, b]] : [])),
  );
  const all = [...proposed, ...inWords].flatMap(([a, b]) =>
    a && b && a !== b ? [{ claim_ids: [a.id, b.id], description: `"${a.statement}" against "${b.statement}"` }] : [],
  );
  return uniqueBy(all, ({ claim_ids }) => claim_ids.toSorted().join());
}

/** Claims on one theme are shown together, so that they meet even in a small window. */
function inShowingOrder(members: Member[]): Member[] {
  const chosen = interleave([...groupBy(members, ({ viewpoint }) => viewpoint).values()]).slice(0, MOST_SHOWN);
  return [...groupBy(chosen, ({ text }) => themeOf(text)).values()].flat();
}

/** The headline claims, then the most relevant of the batches' groups. */
function keep({ headlines }: Topic, sorted: Sorted[], places: number): Group[] {
  const proposed = interleave(sorted.map(({ groups }) => groups));
  const ranked = joinRepeats(rankBy(proposed, ({ relevance }) => -RELEVANCES.indexOf(relevance)));
  const restating = headlines.map((headline) =>
    ranked.find(({ statement }) => claimId(statement) === claimId(headline)),
  );
  const asked = headlines.map(
    (statement, index): Group => ({
      statement,
      relevance: "high",
      slots: {},
      members: restating[index]?.members ?? [],
    }),
  );
  const found = ranked
    .filter((group) => !restating.includes(group))
    .slice(0, places)
    .map(
      (group, rank): Group =>
        group.relevance === "high" && rank >= HIGH_SHARE * places ? { ...group, relevance: "medium" } : group,
    );
  return [...asked, ...found];
}

function claimOf(lookup: SourceLookup, topic: Topic, { statement, relevance, slots, members }: Group): Claim {
  const found = uniqueBy(members, ({ quote }) => excerptKey(quote)).map(({ quote, text }) => ({
    quote,
    ...classify(surroundingsOf(lookup, quote), text, termsOf(topic.question)),
  }));
  const claim = toClaim(statement, relevance, found, topic.headlines.includes(statement));
  return { ...claim, slots: { ...claim.slots, ...slots } };
}

/** The model groups and words the claims. Code decides what may merge, what is key, and how many are kept. */
export function llmNormaliser(context: LlmContext): Normaliser {
  const { lookup } = context;
  return {
    async normalise({ topic, rawClaims, limit }) {
      const all = rawClaims.map((raw, index): Member => ({ ...raw, index, quoted: textOf(lookup, raw.quote) }));
      // Researchers often bring the same sentence. The model sees it once, and its copies share its fate.
      const copies = groupBy(all, ({ text }) => claimId(text));
      const copiesOf = (member: Member) => copies.get(claimId(member.text)) ?? [member];
      const shown = inShowingOrder([...copies.values()].map(([first]) => first));
      const places = Math.max(0, limit - topic.headlines.length);
      const sort = async () =>
        context.run.isQuick ? [sortByWords(topic, shown)] : sortClaims(context, topic, shown, places);
      const sorted = places > 0 ? await sort() : [];

      const groups = keep(topic, sorted, places).map((group) => ({
        ...group,
        members: group.members.flatMap(copiesOf),
      }));
      const claims = groups.map((group) => claimOf(lookup, topic, group));
      const claimFor = (side: Side) =>
        claims[
          groups.findIndex(
            ({ statement, members }) => statement === side || members.some(({ index }) => index === side),
          )
        ];
      const reasons = new Map(sorted.flatMap((own) => own.reasons));
      const fates = all.map((member) => {
        const claim = claimFor(member.index);
        const reason = reasons.get((copiesOf(member)[0] ?? member).index) ?? `ranked below the ${limit} claims kept`;
        return claim ? { claimId: claim.id } : { reason };
      });
      const proposed = sorted
        .flatMap((own) => own.contradictions)
        .map((sides) => sides.flatMap((side) => claimFor(side) ?? []));
      return { claims, fates, contradictions: contradictionsOf(claims, proposed) };
    },
  };
}
