import Type from "typebox";
import { VIEWPOINTS } from "../../../schemas/common/vocabulary.js";
import { guided, ShortText } from "../../models/chat/guides.js";
import { unique } from "../../platform/lists.js";
import { detectLanguage } from "../../text/language.js";
import { lengthInWords, oneLine } from "../../text/terms.js";
import { overlap } from "../../text/wording/comparison.js";
import { describeSubject, mentions } from "../passages/subject.js";
import type { Plan, Planner, Topic } from "../roles/engine.js";
import { askInBatches } from "./batches.js";
import { headlineFor, withForeignQuestion } from "./headline-wording.js";
import { type LlmContext, ModelFailure } from "./llm-context.js";
import { cleanQueries, Queries } from "./queries.js";
import { settingOf } from "./setting.js";

const MOST = { assumptions: 3, subjectWords: 8 };
const WHAT = "Scoping";

const Words = Type.String(guided({ maxLength: 80 }));
const Reply = Type.Object({
  subject: Words,
  goal_claim: ShortText,
  focus_claim: ShortText,
  viewpoints: Type.Record(Type.Enum(VIEWPOINTS), Queries(1, 3)),
  general_queries: Queries(1, 3),
  ambiguous: Type.Array(Type.Object({ words: Words, read_as: ShortText }), guided({ maxItems: MOST.assumptions })),
});

type Reply = Type.Static<typeof Reply>;
type Request = Parameters<Planner["plan"]>[0];

/** What is not about the subject is never read, so a model may reword or translate it, but not choose another. */
function subjectFor({ run }: LlmContext, proposed: string, { subject, question }: Topic, earlier = ""): string {
  if (!/\p{L}/u.test(proposed) || lengthInWords(proposed) > MOST.subjectWords) return subject;
  if (detectLanguage(question) !== run.sourceLanguage) return proposed;
  const named = describeSubject(subject);
  const keepsNames = named.names.length === 0 || mentions(named, proposed) === "full";
  const isAsked = overlap(proposed, `${question} ${earlier}`) === 1 && overlap(proposed, `${subject} ${earlier}`) > 0;
  return keepsNames && isAsked ? proposed : subject;
}

/** Asked for assumptions, a small model makes up findings. So each must be a reading of words that the user wrote. */
function assumptionsIn(
  { ambiguous }: Reply,
  { goal, focus, scope, hypotheses }: Request,
  constraints: readonly string[],
) {
  const written = oneLine([goal, focus, scope, ...hypotheses, ...constraints].join(" ")).toLowerCase();
  return ambiguous
    .map(({ words, read_as }) => [oneLine(words), oneLine(read_as)] as const)
    .filter(([words, meaning]) => words && meaning && written.includes(words.toLowerCase()))
    .map(([words, meaning]) => `“${words}” is read as: ${meaning}`)
    .slice(0, MOST.assumptions);
}

function readPlan(context: LlmContext, reply: Reply, request: Request, local: Plan): Plan {
  const subject = subjectFor(context, oneLine(reply.subject), local.topic, request.earlier);
  // "How does it work" would not find the subject on the web.
  const cleaned = (queries: readonly string[]) =>
    cleanQueries(queries, [subject, local.topic.question, ...request.hypotheses]).map((query) =>
      overlap(query, subject) > 0 ? query : `${subject} ${query}`,
    );
  const proposed = VIEWPOINTS.map((viewpoint) => ({ viewpoint, own: cleaned(reply.viewpoints[viewpoint]) }));
  if (proposed.every(({ own }) => own.length === 0))
    throw new ModelFailure("chat-incomplete", "The model proposed no search.");

  const proposals = [reply.goal_claim, reply.focus_claim];
  const topic = withForeignQuestion(local.topic, proposals);
  const asked = topic.parts.filter(({ kind }) => kind === "yes_no").length;
  const headlines = topic.headlines.map((text, index) =>
    index < asked ? headlineFor(text, proposals, local.topic) : text,
  );
  // A deep run makes more searches than a model is asked for. A viewpoint that the model left empty stays so.
  const queries = proposed.map(({ viewpoint, own }) => [
    viewpoint,
    reply.viewpoints[viewpoint].length === 0 ? [] : unique([...own, ...local.queries[viewpoint]]),
  ]);
  return {
    topic: { ...topic, subject, headlines },
    assumptions: [
      ...headlines.map((headline) => `This is tested as a headline claim: ${headline}`),
      `A claim has to be about: ${subject}.`,
      ...assumptionsIn(reply, request, context.run.constraints),
    ],
    queries: Object.fromEntries(queries) as Plan["queries"],
    extraQueries: unique([...cleaned(reply.general_queries), ...local.extraQueries]),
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
    read: async (reply) => readPlan(context, reply, request, local),
    local: async () => local,
  });
  return planned;
}
