import type { Option, Sentence, WrittenSection } from "../../../schemas/written.js";
import { overlaps, sum, uniqueBy } from "../../platform/lists.js";
import { overlap } from "../../text/wording/comparison.js";
import { claimItself } from "../local/writer.js";
import type { Brief, BriefClaim, BriefRequest, Writer } from "../roles/engine.js";
import type { LlmContext } from "./llm-context.js";
import { forSkipped } from "./short-ids.js";
import { askSideBySide } from "./writer-calls.js";
import { checkedHeading, citedIn, draftsOf, type Shown } from "./writer-checks.js";
import { isWorded, voiceOf } from "./writer-firmness.js";
import { outline, outlineEarly, type PlannedSection, SIZES } from "./writer-outline.js";
import { type Drafted, type Finding, languageOf, optionsCall, sectionCall, summaryCall } from "./writer-prompts.js";
import { type Settled, settle } from "./writer-settle.js";

const CLAIMS_A_PARAGRAPH = 4;
/** A report of no more sentences than this, on one question, is its own summary. */
const ITS_OWN_SUMMARY = 6;
/** Two sentences that each have this share of the other's words say the same. */
const SAME_WORDS = 0.9;

type Job = BriefRequest & Shown;

const draftsIn = (drafted: Drafted = []) =>
  uniqueBy(
    drafted.flatMap(({ text, claims }) => draftsOf(text, claims)),
    ({ text }) => text,
  );

/** Even paragraphs, each of which is one call. */
function paragraphsOf(claims: readonly BriefClaim[]): BriefClaim[][] {
  const size = Math.ceil(claims.length / Math.ceil(claims.length / CLAIMS_A_PARAGRAPH));
  return claims.flatMap((_, at) => (at % size === 0 ? [claims.slice(at, at + size)] : []));
}

function sentencesFor(claim: BriefClaim, { length }: Job): number {
  const least = claim.superseded || voiceOf(claim) === "disputed" ? 2 : 1;
  return Math.max(least, Math.min(claim.quotes.length, SIZES[length][claim.headline ? "headline" : "finding"]));
}

/** A claim that the model passed over stands in its own words. */
async function writeSections(context: LlmContext, job: Job, planned: readonly PlannedSection[]) {
  const paragraphs = planned.flatMap((section) => paragraphsOf(section.claims).map((claims) => ({ section, claims })));
  const calls = paragraphs.map(({ section: { title }, claims }) => {
    const sentences = sum(claims.map((claim) => sentencesFor(claim, job)));
    return sectionCall(context, { question: job.question, title, sentences }, claims);
  });
  const replies = await askSideBySide(context, "Writing a section", calls);
  const settled = await settle(
    context,
    replies.map((reply) => draftsIn(reply?.sentences)),
    job,
  );
  const whole = paragraphs.map(({ claims }, at) => {
    const own = withoutRepeats(settled.paragraphs[at] ?? []);
    const lost = claims.filter(({ label }) => !own.some(({ labels }) => labels.includes(label)));
    return [...own, ...lost.map(({ label }) => claimItself(label))];
  });
  const sections = planned.map((section) => ({
    title: section.title,
    paragraphs: whole.filter((_, at) => paragraphs[at]?.section === section),
  }));
  return { sections, settled };
}

/** Whether `a` adds nothing to `b`. A claim in its own words adds nothing to a sentence on it. */
const saySame = (a: Sentence, b: Sentence) =>
  a.labels.join() === b.labels.join() &&
  (a.text === null ||
    a.text === b.text ||
    (!!b.text &&
      a.evidence_ids.join() === b.evidence_ids.join() &&
      Math.min(overlap(a.text, b.text), overlap(b.text, a.text)) >= SAME_WORDS));

const withoutRepeats = (sentences: readonly Sentence[], earlier: readonly Sentence[] = []) =>
  sentences.filter((one, at) => ![...earlier, ...sentences.slice(0, at)].some((other) => saySame(one, other)));

/** A claim that stands in its own words is shown to the model only if those words are true. */
function findingsIn(sections: readonly WrittenSection[], job: Job): Finding[] {
  return sections
    .flatMap(({ paragraphs }) => paragraphs.flat())
    .flatMap(({ text, labels }) => {
      const [claim] = citedIn({ labels }, job);
      const holds = claim && !claim.headline && !claim.superseded && ["fact", "reported"].includes(voiceOf(claim));
      return text ? { text, labels } : holds ? { text: claim.statement, labels } : [];
    });
}

async function writeSummary(context: LlmContext, job: Job, findings: readonly Finding[]): Promise<Settled> {
  const view = {
    question: job.question,
    hasVerdict: job.claims.some(({ headline }) => headline),
    sentences: SIZES[job.length].summary,
  };
  const [reply] = await askSideBySide(context, "Writing the summary", [summaryCall(context, view, findings)]);
  return settle(context, [draftsIn(reply?.sentences)], job);
}

/** The first sentences, and all others on their claims, so that no dispute is told from one side. */
function leadOf(all: readonly Sentence[], count: number): Sentence[] {
  const grow = (lead: Sentence[]): Sentence[] => {
    const told = lead.flatMap(({ labels }) => labels);
    const whole = all.filter((one) => lead.includes(one) || overlaps(one.labels, told));
    return whole.length > lead.length ? grow(whole) : whole;
  };
  return grow(all.slice(0, count));
}

async function writeOptions(context: LlmContext, job: Job, findings: readonly Finding[]) {
  const [reply] = await askSideBySide(context, "Writing the options", [optionsCall(context, job, findings)]);
  const named = uniqueBy(
    (reply?.options ?? []).flatMap((option) => {
      const name = checkedHeading(option.name, job);
      return name ? { ...option, name } : [];
    }),
    ({ name }) => name.toLowerCase(),
  );
  // One option alone would read as advice. A model that finds nothing for any has not told the sides apart.
  const isChoice = named.length > 1 && named.some((option) => option.for.length > 0);
  if (reply && !isChoice) await forSkipped(context, "Writing the options", reply.options.length, async () => undefined);
  const proposed = isChoice ? named : [];
  const drafts = proposed.flatMap((option) => [draftsIn(option.for), draftsIn(option.against)]);
  const settled = await settle(context, drafts, job);
  const options = proposed.map(({ name }, at): Option => {
    const [pro = [], con = []] = settled.paragraphs.slice(2 * at);
    return { name, for: pro, against: withoutRepeats(con, pro) };
  });
  return { options, settled };
}

async function write(context: LlmContext, job: Job): Promise<Brief["written"]> {
  const body = await writeSections(context, job, await outline(context, job));
  if (body.settled.fates.length === 0) return undefined;
  const findings = findingsIn(body.sections, job);
  const all = body.sections.flatMap(({ paragraphs }) => paragraphs.flat());
  const isShort = all.length <= ITS_OWN_SUMMARY;
  const opensWithSummary = (isShort || context.run.isQuick) && body.sections.every(({ title }) => !title);
  const choice = job.isDecision && findings.length > 0 ? await writeOptions(context, job, findings) : undefined;
  const top = opensWithSummary || findings.length === 0 ? undefined : await writeSummary(context, job, findings);
  const lead = isShort ? all : leadOf(all, SIZES[job.length].summary);
  const summary = opensWithSummary ? lead : withoutRepeats(top?.paragraphs.flat() ?? []);
  const sections = body.sections
    .map(({ title, paragraphs }) => ({
      title,
      paragraphs: paragraphs.map((own) => withoutRepeats(own, summary)).filter((own) => own.length > 0),
    }))
    .filter(({ paragraphs }) => paragraphs.length > 0);
  const settled = [body.settled, choice?.settled ?? [], top ?? []].flat();
  const fates = settled.flatMap((one) => one.fates);
  return {
    checked: fates.length,
    rewritten: fates.filter((fate) => fate === "rewritten").length,
    replaced: fates.filter((fate) => fate === "replaced").length,
    meaning_checked: !settled.some(({ hasUnjudged }) => hasUnjudged),
    firmness_checked: isWorded(job.language),
    summary,
    sections,
    options: job.isDecision ? (choice?.options ?? []) : null,
  };
}

/** A chat model writes the report, and only sentences that their quotes bear out are let through. */
export function llmWriter(context: LlmContext): Writer {
  return {
    outline: (request) => outlineEarly(context, request),
    async brief(request) {
      const written = await write(context, { ...request, language: languageOf(context) });
      if (!written) return context.local.writer.brief(request);
      const answer = written.summary.length > 0 ? [] : (await context.local.writer.brief(request)).answer;
      return { answer, findings: [], written };
    },
  };
}
