import { StretchTable } from "./stretch-table.js";
import { indexTerms } from "./terms.js";

type Field = readonly [text: string, weight: number];

/** Numbers the index terms that it meets, and analyses each spelling of a word once. */
export class Vocabulary {
  /** By their numbers. */
  readonly terms: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly stretches = new StretchTable((stretch) => indexTerms(stretch).map(this.numberOf));
  /** By the terms' numbers. All are 0 between counts. */
  private readonly tallies: number[] = [];

  private readonly numberOf = (term: string): number => {
    const known = this.numbers.get(term);
    if (known !== undefined) return known;
    this.numbers.set(term, this.terms.length);
    this.tallies.push(0);
    return this.terms.push(term) - 1;
  };

  /** The number of each distinct term and its count, to which each occurrence adds the weight of its field. */
  count(...fields: Field[]): { numbers: number[]; counts: number[]; occurrences: number } {
    const { stretches, tallies } = this;
    const numbers: number[] = [];
    let occurrences = 0;
    for (const [text, weight] of fields) {
      const found = stretches.read(text);
      for (const number of found) {
        const before = tallies[number] as number;
        if (before === 0) numbers.push(number);
        tallies[number] = before + weight;
      }
      occurrences += found.length;
    }
    const counts = numbers.map((number) => tallies[number] as number);
    for (const number of numbers) tallies[number] = 0;
    return { numbers, counts, occurrences };
  }
}
