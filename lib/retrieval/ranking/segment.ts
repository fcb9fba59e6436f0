import { countWhile, sum } from "../../platform/lists.js";
import { MAX_COUNT } from "./bm25.js";

/** A chunk as the index knows it. */
export interface SegmentEntry {
  chunk: number;
  document: number;
  /** The hash of each distinct term, and how often the chunk has it. */
  terms: number[];
  counts: number[];
  /** The vector is `scale` times these. */
  vector: Int8Array;
  scale: number;
}

/** Up to a thousand chunks with their postings and vectors, as views of one blob that needs no parsing. */
export type Segment = ReturnType<typeof openSegment>;

export const SEGMENT_CAPACITY = 1024;
const HEADER_BYTES = 16;

/** Wider arrays come first, so that each is aligned. */
export function openSegment(buffer: ArrayBuffer) {
  const [size = 0, terms = 0, postings = 0, width = 0] = new Uint32Array(buffer, 0, 4);
  let offset = HEADER_BYTES;
  const next = <View extends ArrayBufferView>(
    Kind: new (buffer: ArrayBuffer, offset: number, length: number) => View,
    length: number,
  ) => {
    const view = new Kind(buffer, offset, length);
    offset += view.byteLength;
    return view;
  };
  return {
    size,
    width,
    /** Sorted. The postings of `terms[i]` run from `starts[i]` to `starts[i + 1]` in `rows` and `counts`. */
    terms: next(Float64Array, terms),
    starts: next(Uint32Array, terms + 1),
    chunks: next(Uint32Array, size),
    documents: next(Uint32Array, size),
    lengths: next(Uint32Array, size),
    scales: next(Float32Array, size),
    rows: next(Uint16Array, postings),
    counts: next(Uint8Array, postings),
    vectors: next(Int8Array, size * width),
  };
}

/** A table with a slot for each distinct term. A hash is too large for a `Map` to hold as a plain integer. */
function termSlots(postings: number) {
  const terms = new Float64Array(2 ** Math.ceil(Math.log2(1.5 * postings + 1))).fill(-1);
  const mask = terms.length - 1;
  const slotOf = (term: number) => {
    let slot = term & mask;
    while (terms[slot] !== term && terms[slot] !== -1) slot = (slot + 1) & mask;
    terms[slot] = term;
    return slot;
  };
  return { size: terms.length, slotOf };
}

/** All entries have vectors of one width, which may be 0. */
export function packSegment(entries: readonly SegmentEntry[]): Buffer<ArrayBuffer> {
  const postings = sum(entries.map(({ terms }) => terms.length));
  const { size, slotOf } = termSlots(postings);
  const holders = new Uint32Array(size);
  const distinct: number[] = [];
  for (const { terms } of entries)
    for (const term of terms) if ((holders[slotOf(term)] as number)++ === 0) distinct.push(term);
  const width = entries[0]?.vector.length ?? 0;
  const buffer = new ArrayBuffer(
    HEADER_BYTES + 12 * distinct.length + 4 + (16 + width) * entries.length + 3 * postings,
  );
  new Uint32Array(buffer, 0, 4).set([entries.length, distinct.length, postings, width]);
  const segment = openSegment(buffer);

  segment.terms.set(distinct);
  segment.terms.sort();
  const free = new Uint32Array(size);
  for (let index = 0, start = 0; index < distinct.length; index++) {
    const slot = slotOf(segment.terms[index] as number);
    free[slot] = start;
    start += holders[slot] as number;
    segment.starts[index + 1] = start;
  }
  entries.forEach((entry, row) => {
    let length = 0;
    for (let index = 0; index < entry.terms.length; index++) {
      const at = (free[slotOf(entry.terms[index] as number)] as number)++;
      const count = Math.min(MAX_COUNT, entry.counts[index] ?? 0);
      segment.rows[at] = row;
      segment.counts[at] = count;
      length += count;
    }
    segment.chunks[row] = entry.chunk;
    segment.documents[row] = entry.document;
    segment.lengths[row] = length;
    segment.scales[row] = entry.scale;
    segment.vectors.set(entry.vector, row * width);
  });
  return Buffer.from(buffer);
}

export function entriesOf(segment: Segment): SegmentEntry[] {
  const { width, starts, rows, counts } = segment;
  const entries = Array.from(
    segment.chunks,
    (chunk, row): SegmentEntry => ({
      chunk,
      document: segment.documents[row] ?? 0,
      terms: [],
      counts: [],
      vector: segment.vectors.subarray(row * width, (row + 1) * width),
      scale: segment.scales[row] ?? 0,
    }),
  );
  segment.terms.forEach((term, index) => {
    for (let at = starts[index] ?? 0; at < (starts[index + 1] ?? 0); at++) {
      const entry = entries[rows[at] ?? 0];
      entry?.terms.push(term);
      entry?.counts.push(counts[at] ?? 0);
    }
  });
  return entries;
}

/** Where a term's postings start and end. */
export function postingsOf({ terms, starts }: Segment, term: number): [from: number, to: number] {
  const at = countWhile(terms, (other) => other < term);
  return terms[at] === term ? [starts[at] ?? 0, starts[at + 1] ?? 0] : [0, 0];
}
