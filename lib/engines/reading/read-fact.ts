import type { RankedWindow } from "../roles/reader.js";
import { factProbe } from "./fact-probe.js";
import { readDenial } from "./read-denial.js";
import type { ReadingModels } from "./read-yes-no.js";
import { secondCheck } from "./second-check.js";
import { isVagueDate, shortAnswer, whyNoAnswer } from "./short-answer.js";
import { noAnswer, type Proposal } from "./to-reading.js";

export const REFUSAL = { word: "unanswerable", from: 0.55 };
const CHECKED = { reader: 0.4, entailer: 0.75 };
const PLAUSIBLE = { reader: 0.3, entailer: 0.4, coverage: 0.55, relevance: 5 };
/** In a window that is this relevant, the doubt is mostly about where the answer starts and ends. */
const VERY_NEAR = { relevance: 5.5, reader: 0.17 };
/** The share of its vote that an answer keeps when the entailer does not bear it out, and when it is a vague date. */
const KEPT = { unchecked: 0.7, vague: 0.25 };

export const factPrompt = (question: string, text: string) =>
  `Read this and answer the question. If the question is unanswerable, say "${REFUSAL.word}".\n\n${text}\n\n${question}`;

/** `setting` leads the quote in the prompt, and is no part of the answer. */
export async function readFact(
  { reader, entailer }: ReadingModels,
  question: string,
  [setting, text]: [string, string],
  window: RankedWindow,
): Promise<Proposal> {
  const prompt = factPrompt(question, setting + text);
  const [found] = await reader.extract([{ prompt, passage: text }], REFUSAL.word);
  if (!found || found.refusal >= REFUSAL.from) return noAnswer("it does not answer the question");
  const words = text.slice(found.start, found.end);
  const objection = whyNoAnswer(question, words);
  if (objection) return noAnswer(objection);
  const denial = await readDenial(entailer, question, [setting, text], words);
  if (denial) return denial;
  const { supports, refutes } = await secondCheck(entailer, setting + text, factProbe(question, words));
  const sureness = found.probability * (1 - found.refusal);
  const vague = isVagueDate(question, words);
  const checked = sureness >= CHECKED.reader && supports >= CHECKED.entailer && !vague;
  const isNear = window.coverage >= PLAUSIBLE.coverage || window.relevance >= PLAUSIBLE.relevance;
  const needed = window.relevance >= VERY_NEAR.relevance ? VERY_NEAR.reader : PLAUSIBLE.reader;
  const plausible =
    sureness >= needed && (supports >= PLAUSIBLE.entailer || (isNear && sureness > refutes - PLAUSIBLE.reader));
  return {
    stance: "supports",
    answer: shortAnswer(question, words, text.slice(found.end)),
    // The root lets two sources that agree outvote one that is sure.
    certainty: Math.sqrt(sureness * (KEPT.unchecked + (1 - KEPT.unchecked) * supports)) * (vague ? KEPT.vague : 1),
    standing: checked ? "checked" : plausible ? "plausible" : "weak",
    reason: "it answers the question",
  };
}
