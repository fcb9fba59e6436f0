import { groupBy } from "../../../platform/lists.js";
import type { Sqlite } from "../../../platform/storage/sqlite.js";
import {
  entriesOf,
  openSegment,
  packSegment,
  SEGMENT_CAPACITY,
  type Segment,
  type SegmentEntry,
} from "../../ranking/segment.js";
import { assertWidth } from "../store/embedder-differs.js";

// A segment is rewritten whole whenever it changes, so the index holds no deleted chunk and needs no merging.

export function readSegment(database: Sqlite, number: number): Segment {
  const [row] = database.all<{ content: ArrayBuffer }>("SELECT content FROM segments WHERE number = ?", [number]);
  try {
    return openSegment(row?.content ?? new ArrayBuffer(0));
  } catch (cause) {
    throw new Error(`segment ${number} of its index is malformed`, { cause });
  }
}

function writeSegment(database: Sqlite, number: number, entries: readonly SegmentEntry[]): void {
  if (entries.length === 0) database.run("DELETE FROM segments WHERE number = ?", [number]);
  else {
    const update = "UPDATE segments SET version = version + 1, size = ?, content = ? WHERE number = ?";
    database.run(update, [entries.length, packSegment(entries), number]);
  }
}

/** A segment of this space with room in it. */
function roomIn(database: Sqlite, space: string | null): { number: number; entries: SegmentEntry[] } {
  const [open] = database.all<{ number: number }>(
    "SELECT number FROM segments WHERE space IS ? AND size < ? ORDER BY size LIMIT 1",
    [space, SEGMENT_CAPACITY],
  );
  if (open) return { number: open.number, entries: entriesOf(readSegment(database, open.number)) };
  const [made] = database.all<{ number: number }>(
    "INSERT INTO segments(space, version, size, content) VALUES (?, 0, 0, x'') RETURNING number",
    [space],
  );
  return { number: made?.number ?? 0, entries: [] };
}

/** Gives the segment that each entry went into. */
export function placeInSegments(database: Sqlite, space: string | null, added: readonly SegmentEntry[]): number[] {
  const placed: number[] = [];
  while (placed.length < added.length) {
    const { number, entries } = roomIn(database, space);
    const taken = added.slice(placed.length, placed.length + SEGMENT_CAPACITY - entries.length);
    if (entries[0] && taken[0]) assertWidth(entries[0].vector.length, taken[0].vector.length);
    writeSegment(database, number, [...entries, ...taken]);
    placed.push(...taken.map(() => number));
  }
  return placed;
}

/** For chunks that are in their table already. */
export function addToSegments(database: Sqlite, space: string | null, added: readonly SegmentEntry[]): void {
  const placed = placeInSegments(database, space, added);
  const chunks = added.map(({ chunk }, at) => ({ chunk, segment: placed[at] ?? 0 }));
  for (const [segment, own] of groupBy(chunks, (row) => row.segment)) {
    const numbers = JSON.stringify(own.map(({ chunk }) => chunk));
    database.run("UPDATE chunks SET segment = ? WHERE number IN (SELECT value FROM json_each(?))", [segment, numbers]);
  }
}

const OF_DOCUMENTS = "FROM chunks WHERE document IN (SELECT value FROM json_each(?))";

/** Takes the chunks of these documents out of the index, and hands them over a segment at a time. */
export function takeFromSegments(
  database: Sqlite,
  documents: readonly number[],
  onTaken?: (entries: SegmentEntry[]) => void,
): void {
  const theirs = new Set(documents);
  const select = `SELECT DISTINCT segment ${OF_DOCUMENTS} ORDER BY segment`;
  for (const { segment } of database.all<{ segment: number }>(select, [JSON.stringify(documents)])) {
    const parts = groupBy(entriesOf(readSegment(database, segment)), ({ document }) => theirs.has(document));
    writeSegment(database, segment, parts.get(false) ?? []);
    onTaken?.(parts.get(true) ?? []);
  }
}

/** Takes the chunks of these documents out of the index and of their table. */
export function dropChunks(database: Sqlite, documents: readonly number[]): void {
  takeFromSegments(database, documents);
  database.run(`DELETE ${OF_DOCUMENTS}`, [JSON.stringify(documents)]);
}
