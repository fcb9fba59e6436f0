import Type from "typebox";
import type { Origin } from "../../../schemas/evidence.js";
import { guided } from "../../models/chat/guides.js";
import { startWithin } from "../../models/chat/tokens.js";
import { rankBy, unique } from "../../platform/lists.js";
import { isSameOrigin } from "../../rules/evidence/origins.js";
import { asStatement } from "../../text/question.js";
import { oneLine } from "../../text/terms.js";
import { isContrary, overlap } from "../../text/wording/comparison.js";
import { denialOf } from "../local/planner.js";
import type { Planner } from "../roles/engine.js";
import { addsNumber } from "./guards.js";
import type { LlmContext } from "./llm-context.js";
import { settingOf } from "./setting.js";
import { askOfEach } from "./short-ids.js";

const QUERY_TOKENS = 80;
/** With less than this share of its words from a claim, a query is about something else. */
const CLAIM_SHARE = 0.3;
const MOST = { queries: 8, statements: 3, origins: 4 };

const Query = Type.String(guided({ maxLength: 100 }));
export const Queries = (minItems: number, maxItems: number) => Type.Array(Query, guided({ minItems, maxItems }));

/** A query with no word of what it is `about`, such as "side effects", would find anything. */
export function cleanQueries(queries: readonly string[], about: readonly string[]): string[] {
  const worded = queries.map((query) => startWithin(oneLine(query), QUERY_TOKENS));
  return unique(worded.filter((query) => overlap(query, about.join(" ")) > 0)).slice(0, MOST.queries);
}

const ifAny = (queries: string[]) => (queries.length > 0 ? queries : undefined);

/** A claim must not be verified for having survived a search in its own words. A figure is attacked by leaving it out. */
const attacks = (query: string, statement: string) =>
  overlap(query, statement) >= CLAIM_SHARE && (isContrary(statement, query) || addsNumber(statement, query));

/** Studies come first, since only they can be retracted. */
function labelsOf(origins: readonly Origin[]): string[] {
  const named = rankBy(origins, ({ type }) => Number(type === "study")).filter(({ label }) => label);
  const distinct = named.filter((origin, index) => !named.slice(0, index).some((other) => isSameOrigin(origin, other)));
  return unique(distinct.map(({ type, label }) => `${label} (${type})`)).slice(0, MOST.origins);
}

const SubQuestions = Type.Object({ gaps: Type.Array(Type.Object({ id: Type.String(), queries: Queries(3, 3) })) });
const Attacks = Type.Object({
  attacks: Type.Array(
    Type.Object({ id: Type.String(), negation: Query, reversals: Queries(1, MOST.origins), limits: Query }),
  ),
});

export function subQuestions(context: LlmContext, { topic, gaps }: Parameters<Planner["subQuestions"]>[0]) {
  return askOfEach(context, gaps, {
    role: "plan",
    prompt: "sub-questions",
    schema: SubQuestions,
    letter: "G",
    replyTokens: 70,
    singlyIfSmall: true,
    what: "Wording sub-questions",
    view: (shown) => ({
      ...settingOf(context, topic),
      gaps: shown.map((gap) => ({ ...gap, statements: gap.statements.slice(0, MOST.statements) })),
    }),
    answers: (reply) => reply.gaps,
    read: ({ queries }, { statements }) => ifAny(cleanQueries(queries, [topic.subject, topic.question, ...statements])),
    local: (own) => context.local.planner.subQuestions({ topic, gaps: own }),
  });
}

export function counterQueries(context: LlmContext, { topic, claims }: Parameters<Planner["counterQueries"]>[0]) {
  return askOfEach(context, claims, {
    role: "plan",
    prompt: "counter-queries",
    schema: Attacks,
    letter: "C",
    replyTokens: 80,
    singlyIfSmall: true,
    what: "Wording counter-searches",
    view: (shown) => ({
      ...settingOf(context, topic),
      claims: shown.map(({ id, statement, origins }) => ({
        id,
        statement: asStatement(statement),
        origins: labelsOf(origins),
      })),
    }),
    answers: (reply) => reply.attacks,
    read({ negation, reversals, limits }, { statement, origins }) {
      const proposed = [negation, ...reversals.slice(0, MOST.origins), limits];
      const own = cleanQueries(proposed, [topic.subject, statement, ...labelsOf(origins)]);
      const isDenied = own[0] === oneLine(negation) && attacks(negation, statement);
      return ifAny(own) && (isDenied ? own : unique([denialOf(statement), ...own]));
    },
    local: (own) => context.local.planner.counterQueries({ topic, claims: own }),
  });
}
