import type { Conclusion } from "../../schemas/conclusion.js";
import type { Passage } from "../sources/source.js";
import { conclusionOfAnswers, type QuestionReading } from "./question-reading.js";

/** The conclusion of an answer that a chat model wrote: what the reader finds in the quotes that it cites. */
export async function concludeFromQuotes(
  reading: QuestionReading,
  { question, answered }: { question: string; answered: boolean },
  cited: readonly Passage[],
): Promise<Conclusion> {
  await reading.read(question, answered ? cited : []);
  const answers = reading.answers(question, { counterSearched: false }).map(({ part, conclusion }) => ({
    part,
    conclusion: answered && part.kind === "open" ? { ...conclusion, strength: "stated" as const } : conclusion,
  }));
  return conclusionOfAnswers(question, answers);
}
