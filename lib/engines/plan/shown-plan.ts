import type { PlannedSearch, ResearchPlan } from "../../../schemas/plan.js";
import { rankBy, uniqueBy } from "../../platform/lists.js";
import type { Limits } from "../../runs/budget.js";
import { overlap } from "../../text/wording/comparison.js";
import type { Plan } from "../roles/engine.js";
import { firstSearches } from "./first-searches.js";

/** A planner's work as the user edits it. Each search stands under its nearest sub-question, and goes when that does. */
export function shownPlan(plan: Plan, limits: Limits, hypotheses: readonly string[]): ResearchPlan {
  const { parts, headlines, subject } = plan.topic;
  const claims = new Map(parts.filter(({ kind }) => kind === "yes_no").map((part, index) => [part, headlines[index]]));
  const extra = plan.extraQueries
    .filter((query) => !headlines.includes(query) && !hypotheses.includes(query))
    .slice(0, limits.extra_searches)
    .map((query) => ({ viewpoint: "general" as const, query }));
  const searches = uniqueBy([...firstSearches(plan, limits), ...extra], ({ query }) => query).flatMap(
    ({ viewpoint, query }): PlannedSearch[] =>
      viewpoint === "question" ? [] : [{ query, ...(viewpoint !== "general" && { viewpoint }) }],
  );
  const nearest = ({ query }: PlannedSearch) =>
    rankBy(parts, (part) => overlap(part.query, query) + overlap(query, part.query))[0];
  // The run words these itself, from what the plan then says.
  const assumptions = plan.assumptions.filter(
    (line) => ![...headlines, `: ${subject}.`].some((said) => line.endsWith(said)),
  );
  return {
    subject,
    assumptions,
    sub_questions: parts.map((part) => {
      const claim = claims.get(part);
      return {
        question: part.text,
        ...(claim && claim !== part.text && { claim }),
        searches: searches.filter((search) => nearest(search) === part),
      };
    }),
  };
}
