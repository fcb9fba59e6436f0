import { simulatedWriter } from "./simulated-writer.js";
import type { Received, Script } from "./stand-in.js";

const FILLER = new Set(
  "the and for with that this from was were are has have had does did its not than into what how".split(" "),
);
const VIEWPOINTS = {
  mechanism: ["how it works", "cause explained", "mechanism"],
  market: ["cost price", "demand supply", "sales companies"],
  practice: ["results in practice", "official guidance", "approved use"],
  risks: ["risks harm", "failed no benefit", "safety warning"],
  outlook: ["latest outlook", "future plans", "forecast"],
  alternatives: ["compared alternatives", "other options", "better than"],
  academic: ["study found", "trial results", "data analysis"],
};
const NEGATION = /\b(?:not|no|never|failed|ineffective|false)\b|n['’]t\b|ない|なかっ|没有|无效/i;
const RETRACTION = /\b(?:retracted|withdrawn|withdrew|revoked)\b|撤回/i;
const STUDY = /\b(?:study|trial|survey|researchers|analysis)\b|研究|試験|试验/i;
const KINDS = {
  assertion: /\b(?:claimed|touted|insisted|senator|president|governor)\b/i,
  finding: STUDY,
  official: /\b(?:agency|regulator|ministry|administration)\b/i,
  opinion: /\bI (?:think|believe)\b/,
};

const termsOf = (text) =>
  (text.toLowerCase().match(/[\p{sc=Han}\p{sc=Katakana}]{1,2}|[\p{sc=Latin}\d]{3,}/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?:ed|es|e|s)$/, "").slice(0, 6));
const figuresOf = (text) => text.match(/\d+(?:[.,]\d+)*/g) ?? [];
const keywordsOf = (text) =>
  text
    .replace(/[?.,"？。]/g, "")
    .split(/\s+/)
    .filter((word) => word.length > 2 && !FILLER.has(word.toLowerCase()))
    .slice(0, 8)
    .join(" ");

/** The share of the first text's words that the second has. */
function shared(wanted, text) {
  const [terms, present] = [termsOf(wanted), new Set(termsOf(text))];
  return terms.filter((term) => present.has(term)).length / (terms.length || 1);
}

/** Each `<name>` element of a prompt. */
export const tagged = (text: string, name: string) =>
  [...text.matchAll(new RegExp(`<${name}(?: id="(\\w+)")?>(.*?)</${name}>`, "gs"))].map(([, id, body]) => ({
    id,
    body: body.trim(),
  }));
const first = (text, name) => tagged(text, name)[0]?.body ?? "";
const mostOf = (text) => Number(/at most (\d+) claims\.$/.exec(text)?.[1]);

/** A quote answers a factual question with its first figure, and a statement with yes or no, if it has most of the question's words. */
function read(text) {
  const question = first(text, "question");
  const figureIn = (quote) => (shared(question, quote) >= 0.5 && /\$?\d[\d,.]*\d(?: \w+)?/.exec(quote)?.[0]) || "";
  const bearsOut = (quote) =>
    NEGATION.test(question) === NEGATION.test(quote) && figuresOf(question).every((figure) => quote.includes(figure));
  const yesOrNo = (quote) => (shared(question, quote) < 0.65 ? "" : bearsOut(quote) ? "yes" : "no");
  const answerIn = question.endsWith(".") ? yesOrNo : figureIn;
  return { readings: tagged(text, "quote").map(({ id, body }) => ({ id, answer: answerIn(body), sure: true })) };
}

function scope(text) {
  const goal = first(text, "goal");
  const keywords = keywordsOf(`${goal} ${first(text, "focus")}`);
  const isQuestion = /^(?:Is|Are|Does|Do|Did|Can|Will|Was|Has)\b/.test(goal);
  return {
    subject: keywordsOf(goal.replace(isQuestion ? /^\w+/ : "", ""))
      .split(" ")
      .slice(0, isQuestion ? 1 : 2)
      .join(" "),
    // Word rules cannot turn a question into a statement, so that is left to the program's own grammar.
    goal_claim: goal.replace(/^Does (\w+) (\w+) (.*)\?$|.*/, (_, subject, verb, rest) =>
      subject ? `${subject} ${verb}s ${rest}.` : "",
    ),
    focus_claim: "",
    viewpoints: Object.fromEntries(
      Object.entries(VIEWPOINTS).map(([viewpoint, phrases]) => [
        viewpoint,
        phrases.map((phrase) => `${keywords} ${phrase}`),
      ]),
    ),
    general_queries: [keywords, goal],
    ambiguous: [],
  };
}

function extract(text) {
  const [question, subject] = [first(text, "question"), first(text, "subject")];
  const claims = tagged(text, "passage")
    .flatMap(({ id, body }) =>
      body
        .split("\n")
        .at(-1)
        .split(/(?<=[a-z\d%)]{2}[.!]["”]?) (?=["“A-Z])|(?<=。) ?/)
        .map((quote) => ({ passage: id, quote, claim: quote })),
    )
    .filter(
      ({ quote }) =>
        shared(subject, quote) >= 0.5 &&
        /^[^"“]{15,260}[.。]$/.test(quote) &&
        !/^(?:It|They|He|She|This|But)\b/.test(quote),
    );
  const worth = ({ quote }) => shared(question, quote) + (STUDY.test(quote) ? 0.2 : 0);
  return { claims: claims.sort((a, b) => worth(b) - worth(a)).slice(0, mostOf(text)) };
}

function normalise(text) {
  const question = first(text, "question");
  const groups = [];
  for (const raw of tagged(text, "raw").sort((a, b) => shared(question, b.body) - shared(question, a.body))) {
    const same = groups.find(
      ([{ body }]) =>
        Math.min(shared(body, raw.body), shared(raw.body, body)) >= 0.7 &&
        NEGATION.test(body) === NEGATION.test(raw.body) &&
        figuresOf(body).join() === figuresOf(raw.body).join(),
    );
    if (same) same.push(raw);
    else groups.push([raw]);
  }
  const kept = groups.slice(0, mostOf(text));
  return {
    claims: kept.map((group, rank) => {
      const statement = group[0].body;
      const [subject, predicate = "", ...rest] = statement.split(" ");
      return {
        ...{
          from: group.map(({ id }) => id),
          statement,
          subject,
          predicate,
          object: rest.slice(0, 5).join(" "),
          time: "",
          scope: "",
        },
        theme: STUDY.test(statement) ? "academic" : "general",
        relevance: rank < 3 ? "high" : rank < 12 ? "medium" : "low",
      };
    }),
    contradictions: tagged(text, "headline").flatMap(({ id, body }) =>
      kept
        .filter(([raw]) => stanceOf(body, raw.body, "") === "refutes")
        .slice(0, 1)
        .map(([raw]) => ({ a: id, b: raw.id })),
    ),
    left_out: [{ why: "minor", ids: groups.slice(kept.length).flatMap((group) => group.map(({ id }) => id)) }],
  };
}

const subQuestions = (text) => ({
  gaps: tagged(text, "gap").map(({ id, body }) => {
    const keywords = keywordsOf(first(body, "statement") || `${first(text, "question")} ${first(body, "theme")}`);
    return { id, queries: [keywords, `${keywords} study results`, `${keywords} official figures`] };
  }),
});

const counterQueries = (text) => ({
  attacks: tagged(text, "target").map(({ id, body }) => {
    const keywords = keywordsOf(first(body, "claim"));
    const studies = tagged(body, "rests_on").map(
      (origin) => `${first(text, "subject")} ${origin.body.replace(/[()]/g, "")}`,
    );
    const reversals = (studies.length > 0 ? studies : [keywords]).map((words) => `${words} retracted`);
    return { id, negation: `${keywords} not false`, reversals, limits: `${keywords} limitation critique` };
  }),
});

function stanceOf(claim, quote, context) {
  const read = /^(?:It|They|The \w+)\b/.test(quote) ? `${context} ${quote}` : quote;
  if (RETRACTION.test(quote) && !RETRACTION.test(claim)) return shared(claim, read) >= 0.4 ? "supersedes" : "neutral";
  if (shared(claim, read) < 0.65) return "neutral";
  if (claim.includes(quote)) return "supports";
  if (/\b(?:unproven|unclear|not yet known)\b/i.test(quote)) return "unproven";
  if (NEGATION.test(claim) !== NEGATION.test(quote)) return "refutes";
  if (!figuresOf(claim).every((figure) => quote.includes(figure))) return "neutral";
  return /\bonly (?:in|for|when|if)\b/.test(quote) ? "qualifies" : "supports";
}

const judge = (text) => ({
  verdicts: tagged(text, "case").flatMap(({ body }) =>
    [...body.matchAll(/(?:<context>(.*)<\/context>\n)?<quote id="(\w+)">(.*)<\/quote>/g)].map(
      ([, context = "", id, quote]) => ({
        id,
        reason: "by its words",
        stance: stanceOf(first(body, "claim"), quote, context),
        sure: true,
        kind: Object.keys(KINDS).find((kind) => KINDS[kind].test(quote)) ?? "report",
        via: STUDY.test(quote) ? "study" : "none",
        names: `${context} ${quote}`.match(/[A-Z]\w+ (?:University|Institute)/g)?.slice(-1) ?? [],
        retracts: STUDY.test(quote) && RETRACTION.test(quote),
      }),
    ),
  ),
});

/** Each step, by the element with which its prompt opens. */
const STEPS = {
  goal: scope,
  passage: extract,
  raw: normalise,
  gap: subQuestions,
  target: counterQueries,
  case: judge,
  question: read,
};

/** The name of the function above that answers a request, such as "judge". */
export const stepOf = (request: Received): string | undefined => answerer(request)?.name;
function answerer({ messages: [{ content }] }: Received) {
  const step = STEPS[/^<(\w+)/.exec(content)?.[1]];
  // The writer's prompts open with the question too.
  return step === read && !content.includes('<quote id="Q') ? undefined : step;
}

/** Answers every prompt of a research run from its text alone, by word rules. It tests the plumbing, and reads badly. */
export const simulatedModel: Script = (request) => {
  const answer = answerer(request);
  if (!answer)
    return simulatedWriter(request) ?? { status: 400, message: "The simulated model does not know this prompt." };
  return { json: answer(request.messages[0].content.replace(/\n\nYour last reply.*$/s, "")) };
};
