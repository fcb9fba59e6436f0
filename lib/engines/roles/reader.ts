import type { Excerpt, Judgement } from "../../rules/evidence/judgement.js";

/** A question that has one answer. */
export interface ClosedQuestion {
  text: string;
  kind: "yes_no" | "fact";
  /** The text is a statement to check, and "yes" says that it is true. */
  isStatement?: true;
}

/** A quote, and how well it speaks to a question. */
export interface RankedWindow extends Excerpt {
  /** On a scale where 0 is the edge of relevance. */
  relevance: number;
  /** The share of the question's terms, the rarer weighing more, that stand in it, just before it or in its title. */
  coverage: number;
  /** Names of a statement that most of the documents have, so that one which lacks them is taken to be theirs. */
  owners?: string[];
  /** The texts that it changes, where it is an amendment, a later version or a correction. */
  amends?: Amended[];
  /** It was chosen for that alone, so it answers only where what it amends does. */
  isOnlyAmendment?: true;
  /** What code has worked out from the table that the window is in, so that no model need read it. */
  computed?: { judgement: Judgement; answer: string | null; statement: string };
}

export interface WindowRequest {
  question: ClosedQuestion;
  /** Best first. */
  passages: readonly Excerpt[];
  /** What was read before. It keeps its places, so that only a better window is added. */
  read: readonly RankedWindow[];
  /** The places, those of `read` included. */
  limit: number;
  sceptical: boolean;
}

export type Standing = "checked" | "plausible" | "weak";

/**
 * What a reader made of one window. "Yes" supports and "no" refutes; a fact supports its `answer`. The stance of a
 * window that gives no answer is neutral.
 */
export interface Reading extends Judgement {
  window: RankedWindow;
  /** For a fact: words that stand in the quote, or the result of its computation. */
  answer: string | null;
  /** For a fact: an answer that the quote says is not so. */
  denied?: string;
  /**
   * A `checked` answer passed a second check, which is independent of the first reading, and counts. A `plausible` one
   * counts only where none is checked, and alone. A `weak` one only adds to the vote between answers.
   */
  standing: Standing;
}

export interface Reader {
  /** Chooses what is worth reading. It costs no call to a chat model. */
  windows(request: WindowRequest): Promise<RankedWindow[]>;
  /** One reading a window, in order. */
  read(request: { question: ClosedQuestion; windows: readonly RankedWindow[] }): Promise<Reading[]>;
}

/** Chooses windows and reads them. With none chosen, no reading is asked for. */
export async function readBest(reader: Reader, request: WindowRequest): Promise<Reading[]> {
  const windows = await reader.windows(request);
  return windows.length > 0 ? reader.read({ question: request.question, windows }) : [];
}

/** What a later text changes. It is `named` if that gives its clause's number or the value that gives way. */
export interface Amended extends Excerpt {
  named: boolean;
}
