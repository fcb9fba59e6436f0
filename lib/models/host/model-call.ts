import type { Input } from "./protocol.js";
import type { Tokens } from "./tokenizer.js";

/** One row of logits, or one row of hidden state a token. */
export interface Output {
  values: Float32Array;
  width: number;
}

/** Runs one input, always alone: in a batch, int8 scales and padding would make its result depend on the others. */
export type Session = (tokens: Tokens) => Promise<Output>;

/** How a role turns an input into runs of its model, and their outputs into one result. */
export type Task = (input: Input, run: (tokens: Tokens) => Promise<Output>) => Promise<Float32Array>;
