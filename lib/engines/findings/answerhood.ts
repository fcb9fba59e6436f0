import type { LocalModels } from "../../models/catalogue/ports.js";
import { detectLanguage } from "../../text/language.js";
import { asksOfOwnCase, kindOf, type SubQuestion, withPronounAs } from "../../text/question.js";
import { namesAsked } from "../passages/other-scope.js";
import { factProbe } from "../reading/fact-probe.js";
import { factPrompt, REFUSAL } from "../reading/read-fact.js";
import { secondCheck } from "../reading/second-check.js";
import { withoutItsTime } from "./question-as-read.js";

const ENTAILER_WEIGHT = 0.5;
/** Neither model is to be believed beyond nine to one. */
const MOST_BELIEVED = 0.9;

function logOdds(probability: number): number {
  const bounded = Math.min(MOST_BELIEVED, Math.max(1 - MOST_BELIEVED, probability));
  return Math.log(bounded / (1 - bounded));
}

/** What an open question takes for granted, as a probe: "Why was it recalled?" takes it that it was. */
function premiseOf({ text, query }: SubQuestion): string {
  const [name] = namesAsked(query);
  const question = withoutItsTime(name ? withPronounAs(name, text) : text);
  return /^(?:why|how) \S+ (.+?)\W*$/i.exec(question)?.[1] ?? factProbe(question, "something");
}

/**
 * For each text, the log-odds that it answers an open question: the reader finds an answer in it, and it bears out what
 * the question takes for granted. All 0 for a title, which asks nothing, and where there is no reader.
 */
export async function answerhood(
  models: LocalModels | undefined,
  part: SubQuestion,
  texts: readonly string[],
): Promise<number[]> {
  if (!models?.reader || !kindOf(part.text) || asksOfOwnCase(part.text) || detectLanguage(part.text) !== "en")
    return texts.map(() => 0);
  const [question, premise] = [withoutItsTime(part.query), premiseOf(part)];
  const { reader, entailer } = models;
  return Promise.all(
    texts.map(async (text) => {
      const [[refusal = 1] = []] = await reader.choose([factPrompt(question, text)], [REFUSAL.word]);
      // The entailer takes as long as the reader, and cannot outweigh its sure refusal.
      const { supports } = refusal >= MOST_BELIEVED ? { supports: 0 } : await secondCheck(entailer, text, premise);
      return logOdds(1 - refusal) + ENTAILER_WEIGHT * logOdds(supports);
    }),
  );
}
