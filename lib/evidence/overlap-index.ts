import { sum } from "../lists.js";

const MOST_BUCKET_BITS = 22;

/**
 * For one of some sets of numbers, how many it shares with each later set. Numbers that fall in one bucket pass for
 * the same, so a count can be too high, and is never too low.
 */
export function overlapIndex(sets: readonly ArrayLike<number>[]): (index: number) => Uint32Array {
  const total = sum(sets.map(({ length }) => length));
  const mask = 2 ** Math.min(MOST_BUCKET_BITS, Math.ceil(Math.log2(total + 1))) - 1;
  const eachBucket = (index: number, visit: (bucket: number) => void) => {
    const set = sets[index] ?? [];
    for (let at = 0; at < set.length; at++) visit((set[at] ?? 0) & mask);
  };
  const starts = new Uint32Array(mask + 2);
  for (const index of sets.keys()) eachBucket(index, (bucket) => (starts[bucket] = (starts[bucket] ?? 0) + 1));
  for (let bucket = 1; bucket < starts.length; bucket++)
    starts[bucket] = (starts[bucket] ?? 0) + (starts[bucket - 1] ?? 0);
  // Each bucket fills from its end, which leaves its latest set first.
  const holders = new Uint32Array(total);
  for (const index of sets.keys())
    eachBucket(index, (bucket) => {
      const at = (starts[bucket] ?? 0) - 1;
      starts[bucket] = at;
      holders[at] = index;
    });

  return (index) => {
    const counts = new Uint32Array(sets.length);
    eachBucket(index, (bucket) => {
      for (let at = starts[bucket] ?? 0, end = starts[bucket + 1] ?? 0; at < end; at++) {
        const holder = holders[at] ?? 0;
        if (holder <= index) break;
        counts[holder] = (counts[holder] ?? 0) + 1;
      }
    });
    return counts;
  };
}
