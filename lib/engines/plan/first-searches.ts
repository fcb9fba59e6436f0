import { VIEWPOINTS, type Viewpoint } from "../../../schemas/common/vocabulary.js";
import { interleave, uniqueBy } from "../../platform/lists.js";
import type { Limits } from "../../runs/budget.js";
import type { RunHeader } from "../../runs/run-header.js";
import { oneLine } from "../../text/terms.js";
import type { Plan, PlanRequest } from "../roles/engine.js";

export interface FirstSearch {
  viewpoint: Viewpoint | "question" | "general";
  query: string;
}

export const earlierQuestion = ({ follows }: Pick<RunHeader, "follows">): Pick<PlanRequest, "earlier"> =>
  follows ? { earlier: oneLine(`${follows.goal} ${follows.focus ?? ""}`) } : {};

/** Each part of the question, and then the viewpoints in turn, as far as the depth allows. */
export function firstSearches({ topic, queries }: Plan, limits: Limits): FirstSearch[] {
  const asked = topic.parts.map(({ query }): FirstSearch => ({ viewpoint: "question", query }));
  const viewed = interleave(VIEWPOINTS.map((viewpoint) => queries[viewpoint].map((query) => ({ viewpoint, query }))));
  return uniqueBy([...asked, ...viewed], ({ query }) => query).slice(0, Math.max(asked.length, limits.wide_searches));
}
