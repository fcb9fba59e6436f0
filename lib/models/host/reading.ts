import type { Task } from "./model-call.js";
import { passagePieces } from "./passage-pieces.js";
import type { Tokenizer } from "./tokenizer.js";

/**
 * For `["choose", prompt, ...options]`, the probability of each option's first token. For
 * `["extract", prompt, passage, refusal]`, that of the refusal's, then the span's start, end and probability.
 */
export function reading(tokenizer: Tokenizer, room: number, endId: number): Task {
  const firstId = (text: string) => tokenizer.encode(text.trim(), 1)[0] ?? endId;
  return async ([kind, prompt = "", ...rest], run) => {
    const [passage = "", refusal = ""] = rest;
    const reply =
      kind === "extract"
        ? { watched: [firstId(refusal)], pieces: passagePieces(passage, tokenizer) }
        : { watched: rest.map(firstId) };
    const { values } = await run({ ...tokenizer.frame(withoutMiddle(tokenizer.encode(prompt), room)), reply });
    return values;
  };
}

/** The instruction and the question are at a prompt's ends. */
function withoutMiddle(ids: number[], room: number): number[] {
  return ids.length <= room ? ids : ids.toSpliced(Math.ceil(room / 2), ids.length - room);
}
