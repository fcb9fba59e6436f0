import type { AnswerWriter } from "../../lib/engines/ask/answer-writer.js";
import type { AskEngine, EarlierTurn, Ending, FoundPassage, Subtask } from "../../lib/engines/ask/engine.js";
import type { Runtime } from "../../lib/platform/runtime/runtime.js";
import type { SearchFilters, Source } from "../../lib/retrieval/search/source.js";

export interface AskContext extends Runtime {
  /** The question as it was typed. */
  asked: string;
  history: readonly EarlierTurn[];
  engine: AskEngine;
  source: Source;
  filters: SearchFilters;
  writer: AnswerWriter;
}

/** What is known so far about one question. */
export interface Inquiry extends Ending {
  question: string;
  /** What the next search is for. With none, the loop goes on to answer. */
  subtasks: Subtask[];
  /** Rounds of searching done. */
  rounds: number;
  tried: string[];
  passages: FoundPassage[];
  /** Those of the passages that the last round added. */
  fresh: FoundPassage[];
  summary: string;
  missing: string;
}

export const newInquiry = (question: string): Inquiry => ({
  question,
  subtasks: [],
  rounds: 0,
  tried: [],
  passages: [],
  fresh: [],
  summary: "",
  missing: "",
  answered: false,
  withheld: 0,
});

/** One node of the graph. `report` is a line for whoever is watching. */
export type AskHandler = (context: AskContext, inquiry: Inquiry) => Promise<Partial<Inquiry> & { report: string }>;
