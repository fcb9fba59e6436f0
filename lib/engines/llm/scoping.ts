import Type from "typebox";
import { VIEWPOINTS } from "../../../schemas/vocabulary.js";
import { unique, uniqueBy } from "../../lists.js";
import { oneLine } from "../../text/terms.js";
import type { Plan, Planner } from "../engine.js";
import { areOpposed, overlap } from "../local/comparison.js";
import { focusHeadline } from "../local/planner.js";
import { asSentence, headlineOf } from "../local/question.js";
import { askInBatches } from "./batches.js";
import { addsNumber } from "./guards.js";
import { type LlmContext, ModelFailure } from "./llm-context.js";
import { cleanQueries } from "./queries.js";
import { settingOf } from "./setting.js";
import { forSkipped } from "./short-ids.js";

/** The share of a headline claim's words that come from the user, and of the question's words that it keeps. */
const OWN_WORDS = 0.7;
const MOST_ASSUMPTIONS = 4;
const QUESTION_MARK = /[?？]|[か吗][。\s]*$/;
const WHAT = "Scoping";

const Texts = Type.Array(Type.String());
const Reply = Type.Object({
  subject: Type.String(),
  goal_claim: Type.String(),
  focus_claim: Type.String(),
  assumptions: Texts,
  viewpoints: Type.Array(Type.Object({ viewpoint: Type.Enum(VIEWPOINTS), queries: Texts })),
  general_queries: Texts,
});

type Request = Parameters<Planner["plan"]>[0];

/** The model's wording of a yes/no question as a claim, if it still says what the user asked. */
function headlineFor(asked: string, goal: string, proposed: string, byRule: string | undefined): string | undefined {
  const claim = oneLine(proposed);
  const basis = byRule ?? asked;
  const isFaithful =
    (!!byRule || QUESTION_MARK.test(asked)) &&
    overlap(claim, `${goal} ${asked}`) >= OWN_WORDS &&
    overlap(basis, claim) >= OWN_WORDS &&
    !addsNumber(claim, `${goal} ${asked}`) &&
    !addsNumber(basis, claim) &&
    !areOpposed(claim, basis);
  return isFaithful ? asSentence(claim) : byRule;
}

async function readPlan(
  context: LlmContext,
  request: Request,
  reply: Type.Static<typeof Reply>,
  local: Plan,
): Promise<Plan> {
  const { goal, focus, hypotheses } = request;
  const proposed = VIEWPOINTS.map((name) => reply.viewpoints.find(({ viewpoint }) => viewpoint === name));
  if (proposed.every((own) => cleanQueries(own?.queries ?? []).length === 0))
    throw new ModelFailure("chat-incomplete", "The model proposed no search.");
  const skipped = proposed.filter((own) => !own).length;
  if (skipped > 0) await forSkipped(context, WHAT, skipped, async () => local);

  const ofGoal = headlineFor(goal, goal, reply.goal_claim, headlineOf(goal));
  const ofFocus = focus ? headlineFor(focus, goal, reply.focus_claim, focusHeadline(goal, focus)) : undefined;
  const headlines = uniqueBy(
    [ofGoal ?? [], ofFocus ?? [], hypotheses.map((text) => headlineOf(text) ?? asSentence(oneLine(text)))].flat(),
    (text) => text.toLowerCase(),
  );
  const subject = oneLine(reply.subject) || local.topic.subject;
  // A deep run makes more searches than a model is asked for. A viewpoint that the model left empty stays so.
  const queries = VIEWPOINTS.map((viewpoint, index) => {
    const own = cleanQueries(proposed[index]?.queries ?? []);
    return [viewpoint, proposed[index] && own.length === 0 ? [] : unique([...own, ...local.queries[viewpoint]])];
  });
  return {
    topic: { ...local.topic, subject, headlines, open: !ofGoal },
    assumptions: [
      ...headlines.map((headline) => `This is tested as a headline claim: ${headline}`),
      `A claim has to be about: ${subject}.`,
      ...reply.assumptions.map(oneLine).filter(Boolean).slice(0, MOST_ASSUMPTIONS),
    ],
    queries: Object.fromEntries(queries) as Plan["queries"],
    extraQueries: unique([...cleanQueries(reply.general_queries), ...local.extraQueries]),
  };
}

/** States the subject and the headline claims, and words each viewpoint's searches. */
export async function plan(context: LlmContext, request: Request): Promise<Plan> {
  const local = await context.local.planner.plan(request);
  const [planned = local] = await askInBatches(context, [request], {
    role: "plan",
    prompt: "scope",
    schema: Reply,
    what: WHAT,
    replyTokens: 1,
    view: () => ({ ...settingOf(context), ...request }),
    read: (reply) => readPlan(context, request, reply, local),
    local: async () => local,
  });
  return planned;
}
