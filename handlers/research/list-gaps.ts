import { isDeepStrictEqual } from "node:util";
import { searchesForAnswer } from "../../lib/engines/answers/answer-claims.js";
import { FACETS, facetOf } from "../../lib/engines/findings/facets.js";
import type { Engine, Topic } from "../../lib/engines/roles/engine.js";
import { rankBy, unique } from "../../lib/platform/lists.js";
import type { Claim } from "../../lib/rules/claims/claim.js";
import type { PlannedGap } from "../../lib/rules/claims/gaps.js";
import type { SubQuestion } from "../../lib/text/question.js";
import { overlap } from "../../lib/text/wording/comparison.js";
import type { ResearchRunContext } from "./context.js";

/** With fewer findings than this, headings would only scatter them. */
const WORTH_DIVIDING = 6;

type Unnumbered = Omit<PlannedGap, "gap_id">;

function gapFor({ text, kind, query: _query, ...place }: SubQuestion, claims: readonly Claim[]): Unnumbered {
  const claim_ids = claims.map(({ id }) => id);
  return {
    kind: kind === "yes_no" ? "headline" : "focus",
    question: text,
    asks: kind,
    ...place,
    theme: null,
    claim_ids,
  };
}

/** A finding that was not chosen for a part, as a chat model's and a carried one are not, goes to the nearest open one. */
function partOf({ part, headline, statement }: Claim, { parts }: Topic): number | undefined {
  if (part !== undefined || headline) return part;
  const open = [...parts.entries()].filter(([, { kind }]) => kind === "open");
  return rankBy(open, ([, { text, subject }]) => overlap(text, statement) + overlap(subject ?? "", statement))[0]?.[0];
}

/** The sub-questions: the parts that the user gave, or for one open part, those that its findings answer. Then the hypotheses. */
export function listGaps(
  { templates: { say } }: ResearchRunContext,
  topic: Topic,
  claims: readonly Claim[],
): PlannedGap[] {
  const ofParts = topic.parts.flatMap((part, index): Unnumbered[] => {
    const own = claims.filter((claim) => partOf(claim, topic) === index);
    const divides = part.subject
      ? !part.aspect && own.length > 0
      : topic.parts.length === 1 && part.kind === "open" && own.length >= WORTH_DIVIDING;
    if (!divides) return [gapFor(part, own)];
    // The heading of the weightiest finding comes first. A table keeps one order for all its columns.
    return (part.subject ? FACETS : unique(own.map(({ statement }) => facetOf(statement)))).flatMap((facet) => {
      const members = own.filter(({ statement }) => facetOf(statement) === facet);
      const aspect = say(`facet.${facet}`);
      const worded = part.subject ? { ...part, aspect, text: `${part.subject}: ${aspect}` } : { ...part, text: aspect };
      return members.length > 0 ? gapFor(worded, members) : [];
    });
  });
  const hypotheses = claims
    .filter(({ headline, part }) => headline && part === undefined)
    .map(({ id, statement }): Unnumbered => ({ kind: "headline", question: statement, theme: null, claim_ids: [id] }));
  return [...ofParts, ...hypotheses].map((gap, index) => ({ gap_id: `gap-${index + 1}`, ...gap }));
}

/** The searches for a gap, by the statements that it tests. */
type Worded = [statements: string[], queries: string[]][];

export async function wordGaps({ planner }: Engine, topic: Topic, tested: string[][]): Promise<Worded> {
  const gaps = tested.map((statements) => ({ statements, theme: null }));
  const queries = gaps.length > 0 ? await planner.subQuestions({ topic, gaps }) : [];
  return tested.map((statements, index) => [statements, queries[index] ?? []]);
}

/** A fact is searched for by each of its leading answers, and a finding by its own words. The planner words the rest. */
export async function gapQueries(
  engine: Engine,
  { topic, claims }: { topic: Topic; claims: readonly Claim[] },
  gaps: readonly PlannedGap[],
  early: Worded,
) {
  const claimsOf = ({ claim_ids }: PlannedGap) => claims.filter(({ id }) => claim_ids.includes(id));
  const testedBy = (gap: PlannedGap) => claimsOf(gap).map(({ statement }) => statement);
  const among = (worded: Worded, gap: PlannedGap) =>
    worded.find(([statements]) => isDeepStrictEqual(statements, testedBy(gap)))?.[1];
  const unworded = gaps.filter((gap) => gap.kind === "headline" && !among(early, gap));
  const all = [...early, ...(await wordGaps(engine, topic, unworded.map(testedBy)))];
  return gaps.map((gap) => (gap.kind === "headline" && among(all, gap)) || claimsOf(gap).flatMap(searchesForAnswer));
}
