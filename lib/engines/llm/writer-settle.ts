import type { FailureKind } from "../../../schemas/common/vocabulary.js";
import type { Sentence } from "../../../schemas/written.js";
import { unique } from "../../platform/lists.js";
import { claimItself } from "../local/writer.js";
import type { BriefClaim } from "../roles/engine.js";
import FAULTS from "./data/writer-faults.json" with { type: "json" };
import type { LlmContext } from "./llm-context.js";
import { askSideBySide } from "./writer-calls.js";
import {
  citedIn,
  type Draft,
  draftOf,
  type Fault,
  faultsOf,
  meaningFaultsByWords,
  type Shown,
} from "./writer-checks.js";
import { needsCredit, untoldSide } from "./writer-firmness.js";
import { rewriteCall } from "./writer-prompts.js";

const SHOWN_LENGTH = 600;

interface Checked extends Draft {
  faults: Fault[];
  /** The quotes that bear it out. */
  grounds: BriefClaim["quotes"];
  /** Absent when it failed before its meaning was read. */
  isJudged?: boolean;
}

/** Paragraphs as they may be printed, and what became of the model's sentences. */
export interface Settled {
  paragraphs: Sentence[][];
  fates: ("passed" | "rewritten" | "replaced")[];
  /** Whether a sentence was let by with no model to judge its meaning. */
  hasUnjudged: boolean;
}

const passes = ({ faults }: Checked) => faults.length === 0;
const shownText = ({ text }: Draft) => text.slice(0, SHOWN_LENGTH).toWellFormed();
const causesOf = ({ faults }: Checked) =>
  unique(faults.map(({ kind, about = "" }) => FAULTS[kind].cause.replace("%s", () => about))).join(", and ");

/** A sentence that passes keeps only the citations whose quotes bear it out. */
async function check(context: LlmContext, draft: Draft, shown: Shown): Promise<Checked> {
  const faults = faultsOf(draft, shown);
  if (faults.length > 0) return { ...draft, faults, grounds: [] };
  const cited = citedIn(draft, shown);
  const quotes = cited.flatMap((claim) => claim.quotes);
  const bearing = await context.checkSentence({ sentence: draft.text, question: shown.question, quotes });
  if (!bearing) {
    const leading = ({ quotes: own, lean }: BriefClaim) =>
      own.filter(({ role }) => (role === "against") === (lean === "refutes") && role !== "condition");
    return { ...draft, faults: meaningFaultsByWords(draft, shown), grounds: cited.flatMap(leading), isJudged: false };
  }
  const grounds = quotes.filter((_, at) => bearing.includes(at));
  if (grounds.length === 0) return { ...draft, faults: [{ kind: "meaning" }], grounds };
  const labels = cited.filter((claim) => groundsIn(claim, { grounds }).length > 0).map(({ label }) => label);
  return { text: draft.text, labels, faults, grounds, isJudged: true };
}

const groundsIn = (claim: BriefClaim, { grounds }: Pick<Checked, "grounds">) =>
  grounds.filter((quote) => claim.quotes.includes(quote));

/** True sentences can still mislead together: by one side of a dispute, or a finding without its retraction. */
function withSidesChecked(paragraph: readonly Checked[], shown: Shown): Checked[] {
  const checked = paragraph.map((sentence) => {
    if (!passes(sentence) || !sentence.isJudged) return sentence;
    const faults = citedIn(sentence, shown).flatMap((claim) => {
      const on = paragraph.filter((one) => passes(one) && one.labels.includes(claim.label));
      const told = on.flatMap((one) => groundsIn(claim, one));
      const kind = untoldSide(on.map(({ text }) => text).join(" "), told, claim, shown.language);
      return kind ? { kind, about: claim.label } : [];
    });
    return { ...sentence, faults };
  });
  // A sentence that fails may have told the other side of a second claim.
  return checked.filter(passes).length < paragraph.filter(passes).length ? withSidesChecked(checked, shown) : checked;
}

function asSentence(checked: Checked, shown: Shown): Sentence {
  const { text, labels, grounds } = checked;
  return {
    text,
    labels,
    evidence_ids: unique(grounds.map(({ evidenceId }) => evidenceId)),
    needs_credit: citedIn(checked, shown).some((claim) =>
      needsCredit(text, groundsIn(claim, checked), claim, shown.language),
    ),
  };
}

/** A claim stands in for a failed sentence, unless the paragraph tells it already. */
function printable(paragraph: readonly Checked[], shown: Shown): Sentence[] {
  const told = new Set(paragraph.filter(passes).flatMap(({ labels }) => labels));
  return paragraph.flatMap((sentence) =>
    passes(sentence)
      ? asSentence(sentence, shown)
      : citedIn(sentence, shown).flatMap(({ label }) =>
          !told.has(label) && told.add(label) ? claimItself(label) : [],
        ),
  );
}

/** Checks every sentence. One that fails is rewritten once, and if it fails again its claims take its place. */
export async function settle(context: LlmContext, drafts: readonly Draft[][], shown: Shown): Promise<Settled> {
  const alone = await Promise.all(drafts.map((own) => Promise.all(own.map((draft) => check(context, draft, shown)))));
  const first = alone.map((paragraph) => withSidesChecked(paragraph, shown));
  const faulty = first.flat().filter((sentence) => !passes(sentence));
  const replies = await askSideBySide(
    context,
    "Rewriting a sentence",
    faulty.map((one) => rewriteCall(context, { text: shownText(one), causes: causesOf(one) }, citedIn(one, shown))),
  );
  const again = async (sentence: Checked) => {
    const reply = replies[faulty.indexOf(sentence)];
    const labels = citedIn(sentence, shown).map(({ label }) => label);
    return reply ? check(context, draftOf(reply.text, labels), shown) : sentence;
  };
  const last = await Promise.all(first.map(async (own) => withSidesChecked(await Promise.all(own.map(again)), shown)));

  const ended = last.flat();
  const fates = first.flat().map((sentence, at) => {
    const stands = ended[at]?.faults.length === 0;
    const [fault] = sentence.faults;
    if (!fault) return stands ? "passed" : "replaced";
    const standIns = citedIn(sentence, shown).map(({ label }) => label);
    context.detector.record(
      FAULTS[fault.kind].failure as FailureKind,
      `The report's "${shownText(sentence)}" ${causesOf(sentence)}.`,
      stands ? "had it rewritten" : `replaced it by ${standIns.join(", ")}`,
    );
    return stands ? "rewritten" : "replaced";
  });
  return {
    paragraphs: last.map((paragraph) => printable(paragraph, shown)),
    fates,
    hasUnjudged: ended.some((sentence) => passes(sentence) && !sentence.isJudged),
  };
}
