export interface Scored {
  position: number;
  score: number;
}

/** The heap holds only the best of each block of so many positions, since most are never read. */
const BLOCK = 64;

/** Moves the position at `place` down a heap of `size` until none below it is better. */
function sink(heap: number[], size: number, scores: Float64Array, place: number): void {
  const position = heap[place] as number;
  const score = scores[position] as number;
  for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
    let best = heap[child] as number;
    let bestScore = scores[best] as number;
    if (child + 1 < size) {
      const other = heap[child + 1] as number;
      const otherScore = scores[other] as number;
      if (otherScore > bestScore || (otherScore === bestScore && other < best)) {
        best = other;
        bestScore = otherScore;
        child++;
      }
    }
    if (score > bestScore || (score === bestScore && position < best)) break;
    heap[place] = best;
    place = child;
  }
  heap[place] = position;
}

/** The position of the highest positive score in the block that starts at `first`, or -1. */
function bestOfBlock(scores: Float64Array, first: number): number {
  const end = Math.min(scores.length, first + BLOCK);
  let best = -1;
  let bestScore = 0;
  for (let position = first; position < end; position++) {
    const score = scores[position] as number;
    if (score > bestScore) {
      best = position;
      bestScore = score;
    }
  }
  return best;
}

/**
 * The positive scores, highest first, and of equal ones the earlier. They are sorted only as far as they are read, and
 * each that is read is set to 0.
 */
export function* bestFirst(scores: Float64Array): Generator<Scored> {
  const heap: number[] = [];
  for (let first = 0; first < scores.length; first += BLOCK) {
    const best = bestOfBlock(scores, first);
    if (best >= 0) heap.push(best);
  }
  let size = heap.length;
  for (let place = (size >> 1) - 1; place >= 0; place--) sink(heap, size, scores, place);
  while (size > 0) {
    const position = heap[0] as number;
    yield { position, score: scores[position] as number };
    scores[position] = 0;
    const next = bestOfBlock(scores, position - (position % BLOCK));
    heap[0] = next >= 0 ? next : (heap[--size] as number);
    sink(heap, size, scores, 0);
  }
}
