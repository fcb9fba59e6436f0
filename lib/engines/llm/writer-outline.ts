import type { Length } from "../../../schemas/common/vocabulary.js";
import { groupBy, interleave, uniqueBy } from "../../platform/lists.js";
import { rankFindings } from "../local/writer.js";
import type { BriefClaim, BriefRequest, OutlineRequest } from "../roles/engine.js";
import type { LlmContext } from "./llm-context.js";
import { askSideBySide } from "./writer-calls.js";
import { checkedHeading } from "./writer-checks.js";
import { voiceOf } from "./writer-firmness.js";
import { languageOf, outlineCall } from "./writer-prompts.js";

/** The findings that are told beside those which must be, and the sentences for a finding, a headline and the summary. */
export const SIZES: Record<Length, { findings: number; finding: number; headline: number; summary: number }> = {
  brief: { findings: 5, finding: 1, headline: 2, summary: 2 },
  standard: { findings: 16, finding: 1, headline: 4, summary: 3 },
  long: { findings: Number.POSITIVE_INFINITY, finding: 2, headline: 8, summary: 5 },
};

/** With fewer findings than this, headings would only scatter them. */
const WORTH_DIVIDING = 6;
const CLAIMS_A_SECTION = 3;
const MOST_SECTIONS = 6;

export interface PlannedSection {
  title: string | null;
  claims: BriefClaim[];
}

/** A reader who missed one of these would be misled. */
const mustBeTold = (claim: BriefClaim) =>
  claim.headline || claim.superseded || claim.lean === "refutes" || voiceOf(claim) === "disputed";

/** Those that must be told, and the best of each sub-question in turn. A factual answer is worded by code. */
function chooseClaims({ claims, parts, length }: BriefRequest): BriefClaim[] {
  const open = claims.filter(({ quotes, isAnswer }) => quotes.length > 0 && !isAnswer);
  const ranked = rankFindings(open);
  const byPart = groupBy(ranked, ({ label }) => parts.find(({ labels }) => labels.includes(label)));
  const best = interleave([...byPart.values()]).slice(0, Math.max(SIZES[length].findings, byPart.size));
  return [...open.filter(({ headline }) => headline), ...ranked].filter(
    (claim) => mustBeTold(claim) || best.includes(claim),
  );
}

/** The model's topics for the claims, or null where the report has too few findings to divide. */
async function proposeTopics(context: LlmContext, { question, claims }: Omit<OutlineRequest, "length">) {
  if (claims.length < WORTH_DIVIDING || context.run.isQuick) return null;
  const most = Math.min(MOST_SECTIONS, Math.ceil(claims.length / CLAIMS_A_SECTION));
  const [reply] = await askSideBySide(context, "Outlining the report", [
    outlineCall(context, { question, most }, claims),
  ]);
  return reply?.sections ?? [];
}

export const outlineEarly = async (context: LlmContext, request: OutlineRequest) =>
  SIZES[request.length].findings < WORTH_DIVIDING ? null : proposeTopics(context, request);

/** Each claim ends in just one section, whatever the model proposes. */
async function byTopic(context: LlmContext, request: BriefRequest, claims: BriefClaim[]): Promise<PlannedSection[]> {
  if (claims.length < WORTH_DIVIDING) return [{ title: null, claims }];
  const { question } = request;
  const topics = request.topics ?? (await proposeTopics(context, { question, claims })) ?? [];
  const shown = { question, claims, language: languageOf(context) };
  const proposed = uniqueBy(
    topics.flatMap(({ title, claims: labels }) => {
      const checked = checkedHeading(title, shown);
      return checked ? { title: checked, labels } : [];
    }),
    ({ title }) => title.toLowerCase(),
  );
  const homeOf = ({ label }: BriefClaim) => proposed.find(({ labels }) => labels.includes(label));
  const sections = proposed
    .map((one) => ({ title: one.title, claims: claims.filter((claim) => homeOf(claim) === one) }))
    .filter((section) => section.claims.length > 0);
  return [...sections, { title: null, claims: claims.filter((claim) => !homeOf(claim)) }];
}

/** A section for each of the user's sub-questions, and then the other findings by topic. */
export async function outline(context: LlmContext, request: BriefRequest): Promise<PlannedSection[]> {
  const chosen = chooseClaims(request);
  const partOf = ({ label }: BriefClaim) => request.parts.find(({ labels }) => labels.includes(label));
  const asked = request.parts.map((part) => ({
    title: part.title,
    claims: chosen.filter((claim) => partOf(claim) === part),
  }));
  const rest = await byTopic(
    context,
    request,
    chosen.filter((claim) => !partOf(claim)),
  );
  return [...asked, ...rest].filter(({ claims }) => claims.length > 0);
}
