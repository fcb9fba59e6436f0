import type { Entailer } from "../../models/roles/entailer.js";
import { rankBy, unique } from "../../platform/lists.js";
import type { Excerpt } from "../../rules/evidence/judgement.js";
import { detectLanguage } from "../../text/language.js";
import { coverage, lengthInWords, termsOf, UNSPACED } from "../../text/terms.js";
import { areOpposed, bearingClause, overlap } from "../../text/wording/comparison.js";
import { mainVerbAt } from "../../text/wording/grammar.js";
import type { SourceLookup } from "../passages/surroundings.js";
import { factProbe } from "../reading/fact-probe.js";
import { secondCheck } from "../reading/second-check.js";
import { addedName, addsCause, addsNoFigure, changesSmallFigure } from "./additions.js";
import { dropsCondition, dropsHedge } from "./dropped-limits.js";
import { dropsScope } from "./dropped-scope.js";
import { type Ground, groundsIn, likelyGrounds, likeness, TABLE_ROW } from "./grounds.js";
import { hasSameWords } from "./same-words.js";
import { swapsRoles } from "./swapped-roles.js";
import { hasCue, withoutAttribution } from "./wording.js";

/** The entailer's probability that a source bears a sentence out. The multilingual one is less sure of itself. */
const ENTAILED = { english: 0.95, other: 0.9 };
/** A clause with this share of a sentence's words says the same, or the opposite. */
const RESTATING_SHARE = 0.85;
const FRAGMENT_WORDS = 5;
const CLAUSE_JOINT = /; |, (?:and|but|while|whereas) |[；]|、一方、?|，而/;

export interface MeaningJudge {
  lookup: SourceLookup;
  /** Without one, only the source's own words pass. */
  entailer: Entailer | undefined;
  /** What a fragment such as "In 1932" answers. */
  question: string;
}

export function isFragment(text: string): boolean {
  if (UNSPACED.test(text)) return lengthInWords(text) <= FRAGMENT_WORDS && !/[はがを是了]/.test(text);
  return (
    lengthInWords(text) <= FRAGMENT_WORDS && !/\b(?:is|are|was|were)\b/.test(text) && mainVerbAt(text.split(" ")) < 0
  );
}

const areOneLanguage = (a: string, b: string) =>
  detectLanguage(a) === detectLanguage(b) ||
  (/\p{sc=Han}/u.test(a) && termsOf(a).some((term) => b.includes(term) && UNSPACED.test(term)));

function failsInCode(sentence: string, grounds: readonly Ground[], { lookup, question }: MeaningJudge): boolean {
  const text = grounds.map((ground) => ground.text).join(" ");
  const sources = unique(grounds.map(({ sentence: { sourceId } }) => lookup(sourceId)));
  const labels = sources.flatMap(({ title, published_at }) => [title ?? "", published_at ?? ""]);
  const known = [...labels, ...grounds.flatMap(({ setting }) => setting), text].join(";\n");
  if (!addsNoFigure(sentence, known) || changesSmallFigure(sentence, known)) return true;
  if (dropsCondition(sentence, text) || dropsHedge(sentence, text) || addsCause(sentence, text)) return true;
  // Two sources' facts may stand side by side. Any other tie between them is the writer's own.
  if (sources.length > 1 && !TABLE_ROW.test(sentence) && !hasCue("side_by_side", sentence)) return true;
  if (!areOneLanguage(sentence, text)) return false;
  const clause = bearingClause(sentence, text, []);
  // Prose leaves a name to its document, where a table's row has all its own.
  const named = [known, ...(TABLE_ROW.test(text) ? [] : [question, ...sources.map((source) => source.text)])].join(
    ";\n",
  );
  return (
    (overlap(sentence, clause) >= RESTATING_SHARE && areOpposed(sentence, clause)) ||
    swapsRoles(sentence, text) ||
    !!addedName(sentence, named, { everyCapital: true })
  );
}

async function keepsScope(grounds: readonly Ground[], sentence: string, { entailer, question }: MeaningJudge) {
  for (const { text } of grounds) {
    const isComparable = !TABLE_ROW.test(text) && areOneLanguage(sentence, text);
    if (entailer && isComparable && (await dropsScope(sentence, text, { entailer, question }))) return false;
  }
  return true;
}

async function bearOut(grounds: readonly Ground[], sentence: string, judge: MeaningJudge): Promise<boolean> {
  const { entailer, question } = judge;
  const fragment = isFragment(sentence);
  const [only, other] = grounds;
  const isVerbatim = !!only && !other && hasSameWords(sentence, only.text, { fragment });
  if (isVerbatim && (!entailer || !fragment))
    return (
      !dropsCondition(sentence, only.text) && !dropsHedge(sentence, only.text) && keepsScope(grounds, sentence, judge)
    );
  if (!entailer || failsInCode(sentence, grounds, judge)) return false;
  const lines = unique(grounds.flatMap(({ setting, text }) => [...setting, text]));
  const premise = lines.map((line) => (/[.!?:。！？：]$/.test(line) ? line : `${line}.`)).join(" ");
  const said = fragment && !UNSPACED.test(sentence) ? factProbe(question, sentence.replace(/\.$/, "")) : sentence;
  const isEnglish = !fragment && [sentence, premise].every((text) => detectLanguage(text) === "en");
  if ((await secondCheck(entailer, premise, said)).supports < ENTAILED[isEnglish ? "english" : "other"]) return false;
  return fragment || keepsScope(grounds, sentence, judge);
}

async function firstToBearOut(all: readonly Ground[], sentence: string, judge: MeaningJudge) {
  // A fragment could be any sentence's, so it must be in the one nearest to the question.
  const nearness = ({ text }: Ground) => coverage(termsOf(judge.question), termsOf(text));
  const open = isFragment(sentence) ? all.filter((one) => nearness(one) >= Math.max(...all.map(nearness))) : all;
  const isTranslated = !areOneLanguage(sentence, open.map(({ text }) => text).join(" "));
  for (const grounds of isTranslated ? open.map((one) => [one]) : likelyGrounds(sentence, open))
    if (await bearOut(grounds, sentence, judge)) return grounds;
  return [];
}

/**
 * What a model's sentence rests on in the passages that it cites, or nothing if they do not bear it out. Each passage is
 * tried alone, then all together, then clause by clause, for a sentence that sets two sources side by side.
 */
export async function groundsFor(
  written: string,
  passages: readonly Excerpt[],
  judge: MeaningJudge,
): Promise<Ground[]> {
  const sentence = withoutAttribution(written);
  const each = passages.map((passage) => groundsIn(judge.lookup, passage));
  const alone = (await Promise.all(each.map((grounds) => firstToBearOut(grounds, sentence, judge)))).flat();
  if (alone.length > 0) return alone;
  const together = each.length > 1 ? await firstToBearOut(each.flat(), sentence, judge) : [];
  const clauses = TABLE_ROW.test(sentence) ? [sentence] : sentence.split(CLAUSE_JOINT);
  if (together.length > 0 || clauses.length === 1 || clauses.some(isFragment)) return together;
  const apart = await Promise.all(
    clauses.map((clause) => firstToBearOut(each.flat(), withoutAttribution(clause), judge)),
  );
  return apart.every((grounds) => grounds.length > 0) ? unique(apart.flat()) : [];
}

/** The sentence of a passage that a failed one was most likely made from, and how alike the two are. */
export function nearestGround(written: string, passage: Excerpt, lookup: SourceLookup) {
  const scored = groundsIn(lookup, passage).map((ground) => ({ ground, likeness: likeness(written, ground) }));
  return rankBy(scored, (one) => one.likeness)[0];
}
