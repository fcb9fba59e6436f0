import { detectLanguage } from "../../text/language.js";
import { areOpposed, bearingClause, isNegated, overlap } from "../../text/wording/comparison.js";
import type { BriefClaim } from "../roles/engine.js";
import { outletAsNamed } from "../written/credits.js";
import cues from "./data/writer-cues.json" with { type: "json" };

type WordedLanguage = keyof typeof cues.certain;
export const isWorded = (language: string): language is WordedLanguage => Object.hasOwn(cues.certain, language);

type Cue = keyof typeof cues;
type SideFault = "one_sided" | "wrong_side" | "no_reversal";
type Quotes = BriefClaim["quotes"];

/** A clause with this share of a claim's words restates it. */
export const RESTATING_SHARE = 0.5;
const CLAUSE_BREAK = /[、，；;,]/;

/** How firmly a claim may be put. The prompt asks for this, and the checks hold a sentence to it. */
export function voiceOf({ status, lean }: BriefClaim) {
  if (status === "VERIFIED") return "fact";
  if (status === "REFUTED") return "false";
  if (status === "CONTESTED" || lean === "mixed") return "disputed";
  return ({ supports: "reported", refutes: "doubted", none: "open" } as const)[lean];
}

function patternOf(cue: Cue, language: WordedLanguage): RegExp {
  const pattern = cues[cue][language];
  return new RegExp(language === "en" ? `(?:(?<!\\w)|(?=n['’]t))(?:${pattern})(?!\\w)` : pattern, "giu");
}

/** Whether the words say the claim, or its opposite. Undefined if they do neither, or if that cannot be told. */
function sideTaken(words: string, { statement }: BriefClaim, language: WordedLanguage) {
  if (detectLanguage(statement) === language) {
    const clause = bearingClause(statement, words, []);
    if (overlap(statement, clause) < RESTATING_SHARE) return undefined;
    return areOpposed(statement, clause) ? "against" : "for";
  }
  // Two languages share no words, so only a negation in every clause, or in none, tells.
  const clauses = words.split(CLAUSE_BREAK).filter((clause) => /\p{L}/u.test(clause));
  if (!clauses.some(isNegated)) return isNegated(statement) ? undefined : "for";
  return clauses.every(isNegated) && !isNegated(statement) ? "against" : undefined;
}

export const hasWriterCue = (cue: Cue, text: string, language: string) =>
  isWorded(language) && patternOf(cue, language).test(text);

/** A cue that the claim itself has is its content, and no comment on it. */
const adds = (cue: Cue, text: string, own: string, language: WordedLanguage) =>
  (text.match(patternOf(cue, language)) ?? []).some((word) => !own.toLowerCase().includes(word.toLowerCase()));

const assertedIn = (text: string, language: WordedLanguage) => text.replace(patternOf("unsettled", language), " ");

/** Whether a sentence calls proven what is not. */
export const isTooCertain = (text: string, claim: BriefClaim, language: string) =>
  isWorded(language) &&
  !["fact", "false"].includes(voiceOf(claim)) &&
  adds("certain", assertedIn(text, language), claim.statement, language);

/** The side that a sentence takes, as far as word lists can tell it. */
export function sideFault(text: string, claim: BriefClaim, language: WordedLanguage): SideFault | undefined {
  const unsettled = hasWriterCue("unsettled", text, language);
  if (claim.superseded) return hasWriterCue("reversal", text, language) ? undefined : "no_reversal";
  if (voiceOf(claim) === "disputed")
    return adds("disputed", text, claim.statement, language) || unsettled ? undefined : "one_sided";
  const asserted = assertedIn(text, language);
  const side = sideTaken(asserted, claim, language);
  const denied = adds("denial", asserted, claim.statement, language);
  const mayAffirm = side ? side === "for" : !isNegated(text) && !isNegated(claim.statement);
  if (claim.lean === "refutes") return mayAffirm && !denied && !unsettled ? "wrong_side" : undefined;
  const opposes = side === "against" || (denied && side === "for" && claim.tally.against === 0);
  return claim.lean === "supports" && opposes ? "wrong_side" : undefined;
}

/** What a paragraph leaves out of a claim, given the words on it and the quotes that bear them out. */
export function untoldSide(text: string, told: Quotes, claim: BriefClaim, language: string): SideFault | undefined {
  const tells = (...roles: string[]) => told.some(({ role }) => roles.includes(role));
  const [pro, con] = [tells("for", "condition"), tells("against")];
  if (claim.superseded) return tells("reversal") ? undefined : "no_reversal";
  if (voiceOf(claim) === "disputed")
    return (pro && con) || hasWriterCue("in_dispute", text, language) ? undefined : "one_sided";
  return claim.lean === "none" || (claim.lean === "supports" ? pro : con) ? undefined : "wrong_side";
}

/** Whether a sentence would read as settled what is only some source's word. */
export function needsCredit(text: string, told: Quotes, claim: BriefClaim, language: string): boolean {
  const settledSide = ({ fact: "for", false: "against" } as Record<string, string>)[voiceOf(claim)];
  if (told.some(({ role }) => role === settledSide)) return false;
  // A source that is the claim's own subject, such as a vendor, is named with or without attribution.
  const namesSource = told
    .flatMap(({ outlet, origin }) => [outletAsNamed(text, outlet), origin ?? outlet])
    .some((name) => text.includes(name) && !claim.statement.includes(name));
  return (
    !namesSource && !(["credit", "in_dispute", "unsettled"] as const).some((cue) => hasWriterCue(cue, text, language))
  );
}
