import Type, { type Static, type TSchema } from "typebox";
import { Closed } from "../../../schemas/common/fields.js";
import { fitPrompt } from "../../models/chat/fit-prompt.js";
import { guided, ShortText } from "../../models/chat/guides.js";
import type { Prompt } from "../../models/chat/prompts.js";
import { promptTokens } from "../../models/chat/tokens.js";
import { ResearchError } from "../../platform/errors.js";
import { unique, uniqueBy } from "../../platform/lists.js";
import type { BriefClaim, OutlineRequest } from "../roles/engine.js";
import NOTES from "./data/writer-notes.json" with { type: "json" };
import { type LlmContext, ModelFailure } from "./llm-context.js";
import { voiceOf } from "./writer-firmness.js";

/** A checked sentence or a claim, as the summary and the options are shown it. */
export interface Finding {
  text: string;
  labels: string[];
}

/** It is made when it is asked, since a prompt that does not fit is a failure of the call. */
export type Call<Schema extends TSchema> = () => { prompt: Prompt; schema: Schema };

const MOST = { cited: 3, titleLength: 70, options: 3, reasons: 3 };
/** A service that does not enforce a bound would have a whole reply refused for one sentence too many. */
const SPARE_SENTENCES = 2;
/** However large the window, the findings take no more than this. */
const FINDING_TOKENS = 2500;

export const languageOf = ({ run }: LlmContext) => run.reportLanguage.toLowerCase().split(/[-_]/)[0] ?? "en";

function render(context: LlmContext, name: string, view: object): Prompt {
  const code = languageOf(context);
  const known = /^[a-z]{2,3}$/.test(code) && new Intl.DisplayNames("en", { type: "language" }).of(code);
  const language = known || "the question's language";
  return context.prompt(`write-${name}`, { ...view, language, constraints: context.run.constraints });
}

const Labels = (labels: readonly string[], maxItems: number) =>
  Type.Array(Type.Enum([...labels]), {
    minItems: 1,
    maxItems,
    ...guided({ maxItems: Math.min(maxItems, labels.length) }),
  });
/** The claims come first, so that a model has chosen them before it words the sentence. */
const Sentences = (labels: readonly string[], bounds: { minItems?: number; maxItems: number }) =>
  Type.Array(Closed({ claims: Labels(labels, MOST.cited), text: ShortText }), bounds);
const Paragraph = (labels: readonly string[], most: number, least = 1) =>
  Closed({
    sentences: Sentences(labels, {
      minItems: 1,
      maxItems: most + SPARE_SENTENCES,
      ...guided({ minItems: least, maxItems: most }),
    }),
  });
const Name = Type.String({ maxLength: MOST.titleLength });
const Rewritten = Closed({ text: ShortText });

export type Drafted = Static<ReturnType<typeof Sentences>>;

/** With all the claims' quotes, or in a small window the best of each kind. */
function withClaims(context: LlmContext, name: string, view: object, claims: readonly BriefClaim[], schema: object) {
  const shown = (trim: (quotes: BriefClaim["quotes"]) => BriefClaim["quotes"]) =>
    render(context, name, {
      ...view,
      claims: claims.map((claim) => ({
        ...claim,
        quotes: trim(claim.quotes),
        note: NOTES[claim.superseded ? "reversed" : voiceOf(claim)],
      })),
    });
  const fitting = [shown((all) => all), shown((all) => uniqueBy(all, ({ role }) => role))].find(
    ({ system, user }) =>
      promptTokens({ system, messages: [{ role: "user", content: user }] }, schema) <= context.roomTokens("write"),
  );
  if (!fitting) throw new ModelFailure("chat-overflow", "The model's window has no room for the claims' quotes.");
  return fitting;
}

function fitted<Item>(
  context: LlmContext,
  items: readonly Item[],
  show: (some: readonly Item[]) => Prompt,
  schema: object,
) {
  try {
    const roomTokens = context.roomTokens("write");
    return fitPrompt(items, show, { roomTokens, schema, itemTokens: FINDING_TOKENS, needsOne: true }).prompt;
  } catch (error) {
    const overflows = error instanceof ResearchError && error.code === "chat-overflow";
    throw overflows ? new ModelFailure(error.code, error.message) : error;
  }
}

const withFindings = (context: LlmContext, name: string, view: object, all: readonly Finding[], schema: object) =>
  fitted(
    context,
    all.map(({ text, labels }) => ({ text, labels: labels.join(", ") })),
    (findings) => render(context, name, { ...view, findings }),
    schema,
  );

const labelsIn = (findings: readonly Finding[]) => unique(findings.flatMap(({ labels }) => labels));

export function outlineCall(
  context: LlmContext,
  view: { question: string; most: number },
  all: OutlineRequest["claims"],
) {
  const labels = all.map(({ label }) => label);
  const section = Closed({ title: Name, claims: Labels(labels, labels.length) });
  const schema = Closed({ sections: Type.Array(section, { minItems: 1, maxItems: view.most + 1 }) });
  return () => ({
    schema,
    prompt: fitted(context, all, (claims) => render(context, "outline", { ...view, claims }), schema),
  });
}

export function sectionCall(
  context: LlmContext,
  view: { question: string; title: string | null; sentences: number },
  claims: readonly BriefClaim[],
) {
  const schema = Paragraph(
    claims.map(({ label }) => label),
    view.sentences,
    claims.length,
  );
  return () => ({ schema, prompt: withClaims(context, "section", view, claims, schema) });
}

export const rewriteCall =
  (context: LlmContext, view: { text: string; causes: string }, claims: readonly BriefClaim[]) => () => ({
    schema: Rewritten,
    prompt: withClaims(context, "again", view, claims, Rewritten),
  });

export function summaryCall(
  context: LlmContext,
  view: { question: string; hasVerdict: boolean; sentences: number },
  findings: readonly Finding[],
) {
  const schema = Paragraph(labelsIn(findings), view.sentences);
  return () => ({ schema, prompt: withFindings(context, "summary", view, findings, schema) });
}

export function optionsCall(context: LlmContext, view: { question: string }, findings: readonly Finding[]) {
  const reasons = Sentences(labelsIn(findings), { maxItems: MOST.reasons });
  const option = Closed({ name: Name, for: reasons, against: reasons });
  const schema = Closed({ options: Type.Array(option, { minItems: 2, maxItems: MOST.options }) });
  return () => ({ schema, prompt: withFindings(context, "options", view, findings, schema) });
}
