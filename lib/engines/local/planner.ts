import { VIEWPOINTS, type Viewpoint } from "../../../schemas/common/vocabulary.js";
import { interleave, unique, uniqueBy } from "../../platform/lists.js";
import { withoutPeriods } from "../../text/periods.js";
import { withoutCountries } from "../../text/places.js";
import { asStatement, kindOf, type Question, understand } from "../../text/question.js";
import { oneLine } from "../../text/terms.js";
import { overlap } from "../../text/wording/comparison.js";
import { has, listLanguage, without } from "../../text/wording/cues.js";
import { parseStatement } from "../../text/wording/grammar.js";
import { asSentence, keywordsOf } from "../../text/wording/rephrase.js";
import { withZSpelling } from "../../text/wording/spelling.js";
import { namesAsked } from "../passages/other-scope.js";
import type { Plan, Planner, Topic } from "../roles/engine.js";
import wordings from "./data/queries.json" with { type: "json" };

const CLAIM_KEYWORDS = 12;
const ORIGINS_CHECKED = 3;
/** A question with one answer gains nothing from a search for its subject's market or outlook. */
const VIEWPOINTS_FOR = { yes_no: ["practice", "academic"], fact: [] } satisfies Record<string, Viewpoint[]>;

const wordingFor = (text: string) => wordings[listLanguage(text)];
const query = (...parts: (string | null | undefined)[]) => oneLine(parts.join(" "));
const claimKeywords = (statement: string) => keywordsOf(statement).split(" ").slice(0, CLAIM_KEYWORDS).join(" ");

/** The search for what says otherwise. */
export function denialOf(statement: string): string {
  const keywords = claimKeywords(without("negation", statement));
  return has("negation", statement) ? keywords : query(keywords, wordingFor(statement).negation);
}

type Attacked = Parameters<Planner["counterQueries"]>[0]["claims"][number];

const studiesBehind = ({ headline, origins }: Attacked) =>
  unique(origins.flatMap(({ type, label }) => (type === "study" && label ? label : []))).slice(
    0,
    headline ? ORIGINS_CHECKED : 1,
  );

/** Adds, after the denial, a search for the reversal of each leading study that the queries do not name. */
export function withReversals(queries: readonly string[], { subject }: Topic, claim: Attacked): string[] {
  const unnamed = studiesBehind(claim).filter((study) => queries.every((one) => overlap(study, one) < 1));
  const reversals = unnamed.map((study) => query(subject, study, wordingFor(study).reversal));
  return unique([...queries.slice(0, 1), ...reversals, ...queries]);
}

function subjectOf(goal: string, { parts }: Question): string {
  const compared = unique(parts.flatMap(({ subject }) => subject ?? []));
  const ofYesNo = kindOf(goal) === "yes_no" && parseStatement(asStatement(goal)).subject;
  return keywordsOf(
    compared.join(" ") ||
      ofYesNo ||
      (kindOf(goal) && namesAsked(goal).join(" ")) ||
      withoutCountries(goal)
        .replace(/ ['’]s\b/g, "")
        .trim() ||
      goal,
  );
}

function plan({ goal, focus, scope, hypotheses }: Parameters<Planner["plan"]>[0]): Plan {
  const understood = understand(goal, focus, scope);
  const { parts } = understood;
  const tested = hypotheses.map((text) => (kindOf(text) === "yes_no" ? oneLine(text) : asSentence(oneLine(text))));
  const asked = parts.flatMap(({ kind, text }) => (kind === "yes_no" ? text : []));
  const headlines = uniqueBy([...asked, ...tested], (text) => text.toLowerCase());
  const subject = subjectOf(goal, understood);
  const { viewpoints } = wordingFor(goal);
  const queriesFor = (viewpoint: Viewpoint) =>
    interleave(
      parts.map(({ kind, query: whole }) => {
        if (kind === "open")
          return viewpoints[viewpoint].map((phrase) => query(keywordsOf(withZSpelling(withoutPeriods(whole))), phrase));
        const suits = VIEWPOINTS_FOR[kind].some((suited) => suited === viewpoint);
        return suits ? [query(keywordsOf(whole), viewpoints[viewpoint][0])] : [];
      }),
    );
  return {
    topic: { goal, question: query(goal, focus), subject, headlines, ...understood },
    assumptions: [
      ...headlines.map((headline) => `This is tested as a headline claim: ${headline}`),
      "Claims are the sources' own sentences.",
      ...(scope ? [`Only documents that speak of the scope are read: ${scope}`] : []),
    ],
    queries: Object.fromEntries(VIEWPOINTS.map((viewpoint) => [viewpoint, queriesFor(viewpoint)])) as Plan["queries"],
    extraQueries: unique([
      ...tested,
      ...parts.flatMap(({ query: whole, period }) => (period ? [] : keywordsOf(whole))),
    ]),
  };
}

export const localPlanner: Planner = {
  plan: async (request) => plan(request),

  async subQuestions({ topic, gaps }) {
    const [evidence] = wordingFor(topic.question).evidence;
    return gaps.map(({ statements }) =>
      statements.flatMap((statement) => [asStatement(statement), query(claimKeywords(statement), evidence)]),
    );
  },

  async counterQueries({ topic, claims }) {
    return claims.map((claim) => {
      const { statement, headline } = claim;
      const { limits, reversal } = wordingFor(statement);
      const keywords = claimKeywords(without("negation", statement));
      const reversals = studiesBehind(claim).map((study) => query(topic.subject, study, reversal));
      const denial = denialOf(statement);
      if (!headline) return [query(denial, limits), reversals[0] ?? query(keywords, reversal)];
      return unique([denial, query(keywords, reversal), ...reversals, query(keywords, limits)]);
    });
  },
};
