import { isDeepStrictEqual } from "node:util";
import { probabilitiesOf } from "../../engines/judge/probabilities.js";
import { addedName } from "../../engines/written/additions.js";
import type { Entailer } from "../../models/roles/entailer.js";
import { isMeasure, numbersIn } from "../../text/numbers.js";
import { areOpposed } from "../../text/wording/comparison.js";
import { has, without } from "../../text/wording/cues.js";

/** The entailer's probability that one statement follows from the other. */
const ENTAILED = 0.9;
const TELLING_CUES = ["retraction", "reversal", "qualifier", "hedge", "unproven", "speech"] as const;

/** Whether two statements differ in their direction, or in how firmly or on whose word they are made. */
export const differInForce = (a: string, b: string) =>
  areOpposed(a, b) || TELLING_CUES.some((cue) => has(cue, a) !== has(cue, b));

const figuresOf = (text: string) =>
  numbersIn(text, { spelled: true })
    .map((figure) => `${figure.value}${isMeasure(figure) ? figure.unit : ""}`)
    .sort();

const addsName = (words: string, other: string) => !!addedName(words, other, { everyCapital: true });

const SEGMENTER = new Intl.Segmenter("und", { granularity: "word" });
const UNSPACED_NOUN = /^[\p{sc=Han}\p{sc=Katakana}ー]{2,}$/u;

/** The multilingual entailer takes one noun for another. In Japanese and Chinese, synonyms mostly share a character. */
const hasStrangeWord = (words: string, other: string) =>
  [...SEGMENTER.segment(without("rise", without("fall", words)))].some(
    ({ segment }) => UNSPACED_NOUN.test(segment) && ![...segment].some((character) => other.includes(character)),
  );

const changesSubject = (a: string, b: string) =>
  addsName(a, b) || addsName(b, a) || (hasStrangeWord(a, b) && hasStrangeWord(b, a));

/** What code asks of a paraphrase before a model may call it one: the same figures, subject and polarity. */
export const mayBeParaphrases = (a: string, b: string) =>
  !differInForce(a, b) && isDeepStrictEqual(figuresOf(a), figuresOf(b)) && !changesSubject(a, b);

/** Each must follow from the other, so that a claim never matches a wider or a narrower one. */
export async function entailEachOther(a: string, b: string, entailer: Entailer): Promise<boolean> {
  const logits = await entailer.entail([
    { premise: a, hypothesis: b },
    { premise: b, hypothesis: a },
  ]);
  return logits.every((one) => probabilitiesOf(one).supports >= ENTAILED);
}
