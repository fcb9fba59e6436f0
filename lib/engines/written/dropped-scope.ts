import type { Entailer } from "../../models/roles/entailer.js";
import { overlaps } from "../../platform/lists.js";
import { termsOf, UNSPACED } from "../../text/terms.js";
import { overlap } from "../../text/wording/comparison.js";
import { tagWords } from "../../text/wording/grammar.js";
import { secondCheck } from "../reading/second-check.js";
import { cuesIn, hasCue } from "./wording.js";

/** A sentence restates a stretch of its source when it has this share of the stretch's words. */
const RESTATED_SHARE = 0.3;
const FOLLOWS = 0.5;
const PHRASE_ENDS = ["VERB", "AUX", "CCONJ"];
const STRETCH_END = /[,;:] | [–—] /;

const opensScope = (words: string) => cuesIn("scope", words)[0]?.index === 0;

/** What a sentence restates of its source, with an opening such as "In mice" that governs it. */
function restatedIn(source: string, sentence: string): string {
  const stretches = source.replace(/[.!]$/, "").split(STRETCH_END);
  return stretches
    .filter((one, at) => (at === 0 && opensScope(one)) || overlap(one, sentence) >= RESTATED_SHARE)
    .join(", ");
}

/** Each phrase that opens with "among" or the like, up to the next verb, and each word such as "rural" in "rural clinics". */
function limitsIn(text: string): string[] {
  const words = text.split(" ");
  const tags = tagWords(words);
  return words.flatMap((word, at) => {
    if (tags[at] === "ADJ" && tags[at + 1] === "NOUN" && /s,?$/.test(words[at + 1] ?? "")) return word;
    if (!opensScope(word)) return [];
    // "Who" has a verb of its own.
    const from = at + (word.startsWith("who") ? 3 : 2);
    const end = words.findIndex(
      (_, next) =>
        next > at &&
        (words[next - 1]?.endsWith(",") ||
          (next >= from && (PHRASE_ENDS.includes(tags[next] ?? "") || opensScope(words[next] ?? "")))),
    );
    return words.slice(at, end < 0 ? undefined : end).join(" ");
  });
}

/**
 * Whether a sentence tells of all what its source tells of some: "in mice", "among the over-70s". An entailer lets that
 * by, so it is asked the other way round. The sentence has lost a phrase if it gives its source without it, and not with it.
 */
export async function dropsScope(
  sentence: string,
  source: string,
  { entailer, question }: { entailer: Entailer; question: string },
): Promise<boolean> {
  if (UNSPACED.test(source)) return false;
  const restated = restatedIn(source, sentence);
  const [said, asked] = [termsOf(sentence), termsOf(question)];
  const unsaid = limitsIn(restated).filter((phrase) => {
    const own = termsOf(phrase).filter((term) => !said.includes(term));
    return own.length > 0 && !overlaps(own, asked) && !hasCue("incidental", phrase);
  });
  const gives = async (words: string) =>
    (await secondCheck(entailer, sentence, `${words.replace(/^[ ,]+|[ ,]+$| (?= )/g, "")}.`)).supports >= FOLLOWS;
  if (unsaid.length === 0) return false;
  // With no word of its own, it cannot have put the phrase another way.
  if (overlap(sentence, source) === 1 && unsaid.some((phrase) => opensScope(phrase) && overlap(phrase, sentence) === 0))
    return true;
  if (await gives(restated)) return false;
  for (const phrase of unsaid) if (await gives(restated.replace(phrase, ""))) return true;
  return false;
}
