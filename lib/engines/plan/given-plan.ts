import { isDeepStrictEqual } from "node:util";
import type { PlannedQuestion, ResearchPlan } from "../../../schemas/plan.js";
import { unique, uniqueBy } from "../../platform/lists.js";
import { type SubQuestion, understand } from "../../text/question.js";
import { followUpGoal } from "../ask/local/after-run.js";
import { localPlanner } from "../local/planner.js";
import type { Plan, PlanRequest, Topic } from "../roles/engine.js";
import type { FirstSearch } from "./first-searches.js";

/** A question that the goal gave keeps its place in a comparison or a series. An added one may lean on the subject. */
function partsOf({ question, claim }: PlannedQuestion, topic: Topic, { scope }: PlanRequest) {
  const known = topic.parts.find(({ text }) => text === question);
  const earlier = { resolved_question: topic.goal, answer: "", citations: [], subject: topic.subject };
  const parts = known ? [known] : understand(followUpGoal(question, earlier), null, scope).parts;
  return parts.map((part): [SubQuestion, string] =>
    claim && parts.length === 1 ? [{ ...part, kind: "yes_no" }, claim] : [part, part.text],
  );
}

/** What a plan that the user has seen comes to. It makes no call, so the header is all that a replay needs. */
export async function fromGivenPlan(given: ResearchPlan, request: PlanRequest) {
  const local = await localPlanner.plan(request);
  const subject = given.subject ?? local.topic.subject;
  const found = given.sub_questions.map((one) => partsOf(one, { ...local.topic, subject }, request));
  const stated = uniqueBy(found.flat(), ([{ text }]) => text);
  const parts = stated.map(([part]) => part);
  const [first] = parts;
  const hypotheses = local.topic.headlines.slice(local.topic.parts.filter(({ kind }) => kind === "yes_no").length);
  const headlines = unique([...stated.flatMap(([{ kind }, claim]) => (kind === "yes_no" ? claim : [])), ...hypotheses]);
  const compares = unique(parts.map((part) => part.subject)).length > 1 && parts.every((part) => part.subject);
  const edited = !isDeepStrictEqual(parts, local.topic.parts) && {
    question: parts.map(({ text }) => text).join(" "),
    kind: compares ? ("comparison" as const) : parts.length === 1 && first ? first.kind : ("open" as const),
    parts: compares ? parts : parts.map(({ subject: _subject, aspect: _aspect, ...part }) => part),
  };
  const plan: Plan = {
    ...local,
    topic: { ...local.topic, subject, headlines, ...edited },
    assumptions: [
      "The sub-questions and the first searches are those of a plan that was given to the run.",
      ...headlines.map((headline) => `This is tested as a headline claim: ${headline}`),
      ...(given.assumptions ?? []),
    ],
    extraQueries: hypotheses,
  };
  const searches = [
    ...parts.map(({ query }): FirstSearch => ({ viewpoint: "question", query })),
    ...given.sub_questions
      .flatMap(({ searches = [] }) => searches)
      .map(({ query, viewpoint }): FirstSearch => ({ viewpoint: viewpoint ?? "general", query })),
  ];
  return { plan, searches: uniqueBy(searches, ({ query }) => query) };
}
