import { randomInt } from "node:crypto";
import { codeUnitsOf } from "../../text/code-units.js";

const SLOTS = 2 ** 18;
const RECORD_CELLS = 2 ** 21;
/** A longer stretch is unspaced text or an address, and seldom comes again. */
const LONGEST_KEPT = 32;

/** No term spans a break, and none changes how its neighbours are read. A stop is a break when one follows it. */
const [BREAK, STOP] = [1, 2];
const KINDS = new Uint8Array(2 ** 16).fill(BREAK, 0, " ".charCodeAt(0) + 1);
for (const mark of `!"'();?‘’“”`) KINDS[mark.charCodeAt(0)] = BREAK;
for (const mark of ".,:") KINDS[mark.charCodeAt(0)] = STOP;
/** For stretches that nothing but a space ends. */
export const AT_SPACES = new Uint8Array(2 ** 16).fill(BREAK, " ".charCodeAt(0), " ".charCodeAt(0) + 1);

/**
 * Remembers the numbers that `analyse` gives for each stretch of text between spaces. A `Map` would need a string for
 * every word of every text, and making and hashing those costs several times the rest of indexing.
 */
export class StretchTable {
  /** Where each stretch's record starts, by its hash, and 0 for a free slot. */
  private readonly slots = new Int32Array(SLOTS);
  /** A record is the stretch's length, its code units, how many numbers it has, and those. */
  private readonly cells = new Int32Array(RECORD_CELLS);
  private usedCells = 1;
  private usedSlots = 0;
  /** It changes no result, and keeps a text from being written to fill one run of slots. */
  private readonly seed = randomInt(2 ** 30);
  private readonly analyse: (stretch: string) => number[];
  private readonly kinds: Uint8Array;

  constructor(analyse: (stretch: string) => number[], kinds = KINDS) {
    this.kinds = kinds;
    this.analyse = analyse;
  }

  /** The numbers of all the text's stretches, in order. */
  read(text: string): number[] {
    const { slots, cells, seed, kinds } = this;
    const units = codeUnitsOf(text);
    const found: number[] = [];
    for (let start = 0, end = 0; start < units.length; start = ++end) {
      let hash = seed;
      for (; end < units.length; end++) {
        const unit = units[end] as number;
        const kind = kinds[unit];
        if (
          kind === BREAK ||
          (kind === STOP && (end + 1 === units.length || kinds[units[end + 1] as number] === BREAK))
        )
          break;
        hash = Math.imul(hash ^ unit, 0x01000193);
      }
      if (end === start) continue;
      let slot = (hash ^ (hash >>> 14)) & (SLOTS - 1);
      while (slots[slot] !== 0 && !this.holds(slots[slot] as number, units, start, end))
        slot = (slot + 1) & (SLOTS - 1);
      if (slots[slot] === 0) for (const number of this.learn(text.slice(start, end), slot)) found.push(number);
      else {
        let at = (slots[slot] as number) + 1 + end - start;
        for (let left = cells[at] as number; left > 0; left--) found.push(cells[++at] as number);
      }
    }
    return found;
  }

  private holds(record: number, units: Uint16Array, start: number, end: number): boolean {
    const { cells } = this;
    if (cells[record] !== end - start) return false;
    for (let at = start; at < end; at++) if (cells[++record] !== units[at]) return false;
    return true;
  }

  private learn(stretch: string, slot: number): number[] {
    const numbers = this.analyse(stretch);
    if (stretch.length > LONGEST_KEPT) return numbers;
    const { slots, cells } = this;
    if (++this.usedSlots > SLOTS / 2 || this.usedCells + 2 + stretch.length + numbers.length > RECORD_CELLS) {
      slots.fill(0);
      [this.usedSlots, this.usedCells] = [0, 1];
      return numbers;
    }
    slots[slot] = this.usedCells;
    cells[this.usedCells++] = stretch.length;
    for (let at = 0; at < stretch.length; at++) cells[this.usedCells++] = stretch.charCodeAt(at);
    cells[this.usedCells++] = numbers.length;
    for (const number of numbers) cells[this.usedCells++] = number;
    return numbers;
  }
}
