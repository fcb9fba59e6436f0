import { cleanLine } from "../../documents/reading/clean-text.js";
import { isCutOff } from "../../models/chat/guides.js";
import { unique } from "../../platform/lists.js";
import { detectLanguage } from "../../text/language.js";
import { splitSentences } from "../../text/sentences.js";
import { lengthInWords } from "../../text/terms.js";
import { overlap } from "../../text/wording/comparison.js";
import { marksIn, quotationsIn } from "../ask/llm/marks.js";
import type { BriefClaim } from "../roles/engine.js";
import { addedName } from "../written/additions.js";
import { outletAsNamed } from "../written/credits.js";
import { dropsCondition } from "../written/dropped-limits.js";
import { swapsRoles } from "../written/swapped-roles.js";
import type FAULTS from "./data/writer-faults.json";
import { hasWriterCue, isTooCertain, isWorded, RESTATING_SHARE, sideFault } from "./writer-firmness.js";
import { addsFigure, groundsOf } from "./writer-grounds.js";

export interface Fault {
  kind: keyof typeof FAULTS;
  /** The label, name or words at fault. */
  about?: string;
}

/** What the model was shown, and the report's language without its region. */
export interface Shown {
  question: string;
  claims: readonly BriefClaim[];
  language: string;
}

/** One sentence of a model's, as plain text. */
export interface Draft {
  text: string;
  labels: string[];
}

const MAX_LENGTH = 500;
const HEADING_WORDS = 10;

/** A sentence that was cut off may have lost its limits. */
const wholeSentences = (raw: string) => (isCutOff(raw) ? raw.slice(0, splitSentences(raw).at(-1)?.start) : raw);

/** Takes out any citation marks that a model put in its words as well, and adds them to the labels. */
export function draftOf(raw: string, given: readonly string[]): Draft {
  const line = cleanLine(wholeSentences(raw));
  const marks = marksIn(line);
  const bare = marks.reduceRight((rest, { start, end }) => rest.slice(0, start).trimEnd() + rest.slice(end), line);
  const marked = marks.flatMap(({ ids }) => ids.flatMap((id) => id.normalize("NFKC").match(/\bC\d+\b/g) ?? id));
  return { text: bare.replace(/ ?\(C\d+(?:, ?C\d+)*\)|^C\d+: /g, "").trim(), labels: unique([...given, ...marked]) };
}

/** Each sentence is checked alone, however many a model put in one item. */
export function draftsOf(raw: string, given: readonly string[]): Draft[] {
  const { text, labels } = draftOf(raw, given);
  return splitSentences(text).map(({ start, end }) => ({ text: text.slice(start, end), labels }));
}

export const citedIn = ({ labels }: Pick<Draft, "labels">, { claims }: Pick<Shown, "claims">) =>
  claims.filter(({ label }) => labels.includes(label));

function isInOtherLanguage(words: string, language: string): boolean {
  const written = detectLanguage(words);
  return [language, written].some((code) => code === "ja" || code === "zh") && written !== language;
}

/** What code alone can find wrong with a sentence. */
export function faultsOf(draft: Draft, shown: Shown): Fault[] {
  const [{ text }, { language, question }] = [draft, shown];
  const cited = citedIn(draft, shown);
  const unknown = draft.labels.filter((one) => !cited.some(({ label }) => label === one));
  if (unknown.length > 0) return unknown.map((about) => ({ kind: "unknown_claim", about }));
  if (text.length > MAX_LENGTH) return [{ kind: "length" }];
  if (!/\p{L}/u.test(text) || /[?？]$/.test(text)) return [{ kind: "no_statement" }];
  const grounds = groundsOf(cited);
  const quotations = quotationsIn(text).map(({ start, end }) => text.slice(start, end));
  const wordsOf = (quotation: string) => quotation.slice(1, -1).replace(/[.,。]$/, "");
  const invented = quotations.find((one) => !grounds.toLowerCase().includes(wordsOf(one).toLowerCase()));
  const outlets = cited.flatMap(({ quotes }) => quotes.map(({ outlet }) => outletAsNamed(text, outlet)));
  const name = addedName(text, [grounds, question, ...outlets].join(";\n"), { everyCapital: isWorded(language) });
  const faults: Fault[] = [];
  if (invented) faults.push({ kind: "quotation", about: invented });
  if (addsFigure(text, cited)) faults.push({ kind: "figure" });
  if (name) faults.push({ kind: "name", about: name });
  const own = quotations.reduce((rest, quotation) => rest.replace(quotation, " "), text);
  if (isInOtherLanguage(own, language)) return [...faults, { kind: "language" }];
  if (hasWriterCue("no_subject", text, language)) faults.push({ kind: "no_subject" });
  const overstated = cited.find((claim) => isTooCertain(text, claim, language));
  return overstated ? [...faults, { kind: "too_firm", about: overstated.label }] : faults;
}

/** Where no model judges the meaning, word lists catch the plainest changes to it. */
export function meaningFaultsByWords(draft: Draft, shown: Shown): Fault[] {
  const [{ text }, { language }] = [draft, shown];
  if (!isWorded(language)) return [];
  return citedIn(draft, shown).flatMap((claim) => {
    const restates = overlap(text, claim.statement) >= RESTATING_SHARE;
    const kind =
      sideFault(text, claim, language) ??
      (swapsRoles(text, claim.statement) ? "roles" : restates && dropsCondition(text, claim.statement) && "condition");
    return kind ? { kind, about: claim.label } : [];
  });
}

/** A heading or an option's name cites nothing, so it may hold no new figure or name, and no verdict. */
export function checkedHeading(raw: string, { question, claims, language }: Shown): string | undefined {
  const text = draftOf(raw, []).text.replace(/[.。:：]$/, "");
  const fails =
    !/\p{L}{2}/u.test(text) ||
    lengthInWords(text) > HEADING_WORDS ||
    (text.match(/\d+|:\/\//g) ?? []).some((figure) => !question.includes(figure)) ||
    addedName(text, `${groundsOf(claims)};\n${question}`, { everyCapital: false }) ||
    // A Japanese heading can be all kanji, which alone reads as Chinese.
    (isInOtherLanguage(text, language) && !(language === "ja" && detectLanguage(text) === "zh")) ||
    (["certain", "denial", "verdict"] as const).some((cue) => hasWriterCue(cue, text, language));
  return fails ? undefined : text;
}
