import Type from "typebox";
import { VIEWPOINTS } from "../../../schemas/common/vocabulary.js";
import { unique } from "../../platform/lists.js";
import { probeOf } from "../../text/question.js";
import { oneLine } from "../../text/terms.js";
import { areOpposed, overlap } from "../../text/wording/comparison.js";
import { asSentence } from "../../text/wording/rephrase.js";
import type { Plan, Planner, Topic } from "../roles/engine.js";
import { askInBatches } from "./batches.js";
import { addsNumber } from "./guards.js";
import { type LlmContext, ModelFailure } from "./llm-context.js";
import { cleanQueries } from "./queries.js";
import { settingOf } from "./setting.js";
import { forSkipped } from "./short-ids.js";

/** The share of a headline claim's words that come from the user, and of the question's words that it keeps. */
const OWN_WORDS = 0.7;
const MOST_ASSUMPTIONS = 4;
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

/** The model's wording of a yes/no question as a claim if it still says what the user asked, and else the question. */
export function headlineFor(asked: string, proposed: readonly string[]): string {
  const basis = probeOf(asked);
  const isFaithful = (claim: string) =>
    overlap(claim, asked) >= OWN_WORDS &&
    overlap(basis, claim) >= OWN_WORDS &&
    !addsNumber(claim, asked) &&
    !addsNumber(basis, claim) &&
    !areOpposed(claim, basis);
  const faithful = proposed.map(oneLine).find(isFaithful);
  return faithful ? asSentence(faithful) : asked;
}

/** Code knows the forms of a question in three languages. In any other, it is yes/no if the model can state it in its own words. */
function withForeignQuestion(topic: Topic, proposed: readonly string[]): Topic {
  const [part, ...others] = topic.parts;
  const isForeign = part && part.kind !== "yes_no" && others.length === 0 && /[?؟]$/.test(part.text);
  if (!isForeign || /^(?:wh|how)/i.test(part.text) || headlineFor(part.text, proposed) === part.text) return topic;
  return { ...topic, kind: "yes_no", parts: [{ ...part, kind: "yes_no" }], headlines: [part.text, ...topic.headlines] };
}

async function readPlan(context: LlmContext, reply: Type.Static<typeof Reply>, local: Plan): Promise<Plan> {
  const proposed = VIEWPOINTS.map((name) => reply.viewpoints.find(({ viewpoint }) => viewpoint === name));
  if (proposed.every((own) => cleanQueries(own?.queries ?? []).length === 0))
    throw new ModelFailure("chat-incomplete", "The model proposed no search.");
  const skipped = proposed.filter((own) => !own).length;
  if (skipped > 0) await forSkipped(context, WHAT, skipped, async () => local);

  const proposals = [reply.goal_claim, reply.focus_claim];
  const topic = withForeignQuestion(local.topic, proposals);
  const asked = topic.parts.filter(({ kind }) => kind === "yes_no").length;
  const headlines = topic.headlines.map((text, index) => (index < asked ? headlineFor(text, proposals) : text));
  const subject = oneLine(reply.subject) || local.topic.subject;
  // A deep run makes more searches than a model is asked for. A viewpoint that the model left empty stays so.
  const queries = VIEWPOINTS.map((viewpoint, index) => {
    const own = cleanQueries(proposed[index]?.queries ?? []);
    return [viewpoint, proposed[index] && own.length === 0 ? [] : unique([...own, ...local.queries[viewpoint]])];
  });
  return {
    topic: { ...topic, subject, headlines },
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
    read: (reply) => readPlan(context, reply, local),
    local: async () => local,
  });
  return planned;
}
