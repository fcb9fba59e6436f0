import type { Turn } from "../../../schemas/ask.js";
import type { Conclusion } from "../../../schemas/conclusion.js";
import type { Passage } from "../../retrieval/search/source.js";
import type { AnswerWriter } from "./answer-writer.js";

/** A passage with the id, such as P3, by which a model cites it. */
export interface FoundPassage extends Passage {
  id: string;
}

export interface Subtask {
  purpose: string;
  queries: string[];
}

/** What a question can refer back to. `subject` is what it was about, where its words alone do not show that. */
export type EarlierTurn = Pick<Turn, "resolved_question" | "answer" | "citations"> & { subject?: string };

export interface Plan {
  /** The question as it reads without its thread. */
  question: string;
  subtasks: Subtask[];
}

export interface Verdict {
  sufficient: boolean;
  missing: string;
  subtasks: Subtask[];
}

export interface Ending {
  answered: boolean;
  /** Statements that failed a check. */
  withheld: number;
  /** Given by an engine that came to it while answering. */
  conclusion?: Conclusion;
}

/** Proposes each step of the loop. The handlers hold what it proposes to the loop's limits. */
export interface AskEngine {
  plan(input: { asked: string; history: readonly EarlierTurn[] }): Promise<Plan>;
  /** The summary so far, extended by new passages. It is empty while nothing bears on the question. */
  summarise(input: {
    question: string;
    subtasks: readonly Subtask[];
    summary: string;
    passages: readonly FoundPassage[];
  }): Promise<string>;
  judge(input: { question: string; summary: string; tried: readonly string[] }): Promise<Verdict>;
  /** Searches for what may amend the passages, from an engine whose own loop does not make them. */
  amendmentSearches?(input: { question: string; passages: readonly FoundPassage[] }): Promise<string[]>;
  /** `further` is what those searches found. Fails only before it has written anything, or with an error that ends the question. */
  answer(
    input: {
      asked: string;
      question: string;
      passages: readonly FoundPassage[];
      further: readonly FoundPassage[];
      missing: string;
    },
    writer: AnswerWriter,
  ): Promise<Ending>;
}
