import { unique } from "../../../platform/lists.js";
import { denialOf } from "../../local/planner.js";
import { textOf } from "../../passages/surroundings.js";
import type { AskEngine, FoundPassage } from "../engine.js";
import { conclusionOfAnswers, type QuestionReading, understandAsked } from "../question-reading.js";
import { resolveFollowUp } from "./follow-up.js";
import { writeAnswers } from "./write-answer.js";

/** Answers with the documents' own sentences. */
export function localEngine(reading: QuestionReading): AskEngine {
  const read = new Set<FoundPassage>();
  let counterSearched = false;
  /** How many queries the first round has. */
  let first = 0;
  const readNew = (question: string, passages: readonly FoundPassage[]) => {
    const fresh = passages.filter((passage) => !read.has(passage));
    for (const passage of fresh) read.add(passage);
    return reading.read(question, fresh);
  };
  return {
    async plan({ asked, history }) {
      const question = resolveFollowUp(asked, history);
      const { parts } = understandAsked(question);
      counterSearched = parts.length === 1;
      // Nothing is confirmed without a search for what says otherwise.
      const subtasks = parts.map(({ text, query, kind }) => ({
        purpose: text,
        queries: counterSearched && kind !== "open" ? [query, denialOf(query)] : [query],
      }));
      first = subtasks.flatMap(({ queries }) => queries).length;
      return { question, subtasks };
    },

    async summarise({ question, summary, passages }) {
      const notes = (await readNew(question, passages)).flatMap(({ quote, standing }) => {
        const passage = passages.find((one) => one === reading.passageOf(quote));
        return passage && standing !== "weak" ? `${textOf(reading.shelf.get, quote)} [${passage.id}]` : [];
      });
      return [summary, ...unique(notes)].join("\n").trim();
    },

    async judge({ question, summary, tried }) {
      const queries = tried.length > first ? [] : reading.furtherSearches(question);
      const subtasks = queries.map((query) => ({ purpose: query, queries: [query] }));
      return { sufficient: summary !== "" && queries.length === 0, missing: "", subtasks };
    },

    async answer({ question, passages, further }, writer) {
      await readNew(question, [...passages, ...further]);
      const answers = reading.answers(question, { counterSearched });
      const text = writeAnswers(answers, reading, writer);
      const standsAlone = answers.some(({ conclusion }) => conclusion.claim_ids.length > 0);
      if (text) writer.conclude(text, { standsAlone });
      else writer.decline();
      return { answered: !!text, withheld: 0, conclusion: conclusionOfAnswers(question, answers) };
    },
  };
}
