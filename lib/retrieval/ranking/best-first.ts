export interface Scored {
  position: number;
  score: number;
}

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

function heapOf(scores: Float64Array): number[] {
  const heap: number[] = [];
  for (let position = 0; position < scores.length; position++)
    if ((scores[position] as number) > 0) heap.push(position);
  for (let place = (heap.length >> 1) - 1; place >= 0; place--) sink(heap, heap.length, scores, place);
  return heap;
}

/** The positive scores, highest first, and of equal ones the earlier. They are sorted only as far as they are read. */
export function* bestFirst(scores: Float64Array): Generator<Scored> {
  const heap = heapOf(scores);
  for (let size = heap.length - 1; size >= 0; size--) {
    const position = heap[0] as number;
    yield { position, score: scores[position] as number };
    heap[0] = heap[size] as number;
    sink(heap, size, scores, 0);
  }
}
