import type { Entailer } from "../../models/roles/entailer.js";
import { overlaps, rankBy, unique } from "../../platform/lists.js";
import { termsOf, UNSPACED } from "../../text/terms.js";
import { overlap } from "../../text/wording/comparison.js";
import { mainVerbAt, tagWords } from "../../text/wording/grammar.js";
import { secondCheck } from "../reading/second-check.js";
import { cuesIn, hasCue } from "./wording.js";

/** A sentence restates a stretch of its source when it has this share of the stretch's words. */
const RESTATED_SHARE = 0.3;
const FOLLOWS = 0.5;
const MOST_PROBES = 8;
const PHRASE_ENDS = ["VERB", "AUX", "CCONJ"];
const STRETCH_END = /[,;:] | [–—] /;

/** Words that narrow what a sentence is about. */
interface Limit {
  /** The same phrase, to each place where it could end. The shortest is first. */
  readings: string[];
  /** It stands before the main verb, where it says who or what is meant. */
  narrowsSubject: boolean;
}

const opensScope = (words: string) => cuesIn("scope", words)[0]?.index === 0;

/** What a sentence restates of its source, with an opening such as "In mice" that governs it. */
function restatedIn(source: string, sentence: string): string {
  const stretches = source.replace(/[.!]$/, "").split(STRETCH_END);
  const [nearest] = rankBy(stretches, (one) => overlap(sentence, one));
  const isRestated = (one: string) => one === nearest || overlap(one, sentence) >= RESTATED_SHARE;
  return stretches.filter((one, at) => isRestated(one) || (at === 0 && opensScope(one))).join(", ");
}

/** Phrases such as "among the over-70s" and "costing under £5", and words such as "rural" in "rural clinics". */
function limitsIn(text: string, said: readonly string[]): Limit[] {
  const words = text.split(" ");
  const [tags, verbAt] = [tagWords(words), mainVerbAt(words)];
  return words.flatMap((word, at) => {
    const next = words[at + 1] ?? "";
    const narrowsSubject = at < verbAt;
    const modifies = ["ADJ", "NOUN"].includes(tags[at] ?? "") && tags[at + 1] === "NOUN" && /s,?$/.test(next);
    if (modifies) return overlaps(termsOf(next), said) ? { readings: [word], narrowsSubject } : [];
    const isParticiple = tags[at - 1] === "NOUN" && /ing$/.test(word) && tags[at] === "VERB";
    if (!opensScope(word) && !isParticiple) return [];
    const comma = words.findIndex((one, later) => later >= at && one.endsWith(","));
    const last = comma < 0 ? words.length : comma + 1;
    // "Who" has a verb of its own.
    const from = at + (word.startsWith("who") ? 3 : 2);
    const ends = words.flatMap((one, end) =>
      end >= from && end < last && (PHRASE_ENDS.includes(tags[end] ?? "") || opensScope(one)) ? end : [],
    );
    return { readings: [...ends, last].map((end) => words.slice(at, end).join(" ")), narrowsSubject };
  });
}

/**
 * Whether a sentence tells of all what its source tells of some. An entailer lets that by, so it is asked the other way
 * round: the sentence has lost a phrase if it gives its source without the phrase, and not with it.
 */
export async function dropsScope(
  sentence: string,
  source: string,
  { entailer, question }: { entailer: Entailer; question: string },
): Promise<boolean> {
  if (UNSPACED.test(source)) return false;
  const restated = restatedIn(source, sentence);
  const [said, asked] = [termsOf(sentence), termsOf(question)];
  const unsaid = limitsIn(restated, said).filter(({ readings: [phrase = ""] }) => {
    const own = termsOf(phrase).filter((term) => !said.includes(term));
    return own.length > 0 && !overlaps(own, asked) && !hasCue("incidental", phrase);
  });
  if (unsaid.length === 0) return false;
  const traceless = unsaid.filter(({ readings: [phrase = ""] }) => overlap(phrase, sentence) === 0);
  // With no word of its own, it cannot have put the phrase another way.
  if (overlap(sentence, source) === 1 && traceless.some(({ readings: [phrase = ""] }) => opensScope(phrase)))
    return true;
  const gives = async (words: string) =>
    (await secondCheck(entailer, sentence, `${words.replace(/^[ ,]+|[ ,]+$| (?= )/g, "")}.`)).supports >= FOLLOWS;
  if (await gives(restated)) return false;
  if (traceless.some(({ narrowsSubject }) => narrowsSubject)) return true;
  // A phrase cannot reach as far as words that the sentence has.
  const phrases = unsaid.flatMap(({ readings }) =>
    readings.filter((one, at) => at === 0 || overlap(one, sentence) <= RESTATED_SHARE),
  );
  for (const phrase of unique(phrases).slice(0, MOST_PROBES))
    if (await gives(restated.replace(phrase, ""))) return true;
  return false;
}
