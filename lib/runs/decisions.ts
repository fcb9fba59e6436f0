import { groupBy } from "../platform/lists.js";
import type { DecisionLine } from "./journal-line.js";
import { isPrivate, type ShelvedSource, type SourceShelf } from "./source-shelf.js";
import { type IsWithheld, withhold } from "./withhold.js";

export type ReadSource = (sourceId: string) => ShelvedSource;

interface Made {
  step: string;
  kind: string;
  occurrence: number;
  json: string;
  /** The private sources that it read. An agent may have read any. */
  read: ReadonlySet<string> | "any";
}

const AGENT = "agent";

/**
 * The way to the sources' texts. A finished folder lacks those of the user's documents that it does not quote, so what
 * was decided from them is kept, and answers in their place when the run is replayed. A result must be plain JSON.
 */
export class Decisions {
  /** The steps of agents that ended before any private source was read, whose calls therefore have none of its words. */
  readonly plainSteps = new Set<string>();
  private made: Made[] = [];
  private phase = "";
  private reading: ReadSource | undefined;
  private readonly occurrences = new Map<string, number>();
  private readonly answers = new Map<string, unknown>();
  /** A decision that is made again mostly comes out the same, and is then held once. */
  private readonly results = new Map<string, string>();

  constructor(
    private readonly shelf: SourceShelf,
    private readonly recorded: readonly DecisionLine[] | undefined,
  ) {
    for (const { step, kind, occurrences, value } of recorded ?? [])
      for (const occurrence of occurrences) this.answers.set(`${step} ${kind} ${occurrence}`, value);
  }

  /** The texts are not all there, and the decisions on them come from the journal. */
  get areRecorded(): boolean {
    return !!this.recorded;
  }

  /** For work that shapes no file. */
  unkept(): Decisions {
    return new Decisions(this.shelf, undefined);
  }

  /** A phase that is run again makes its decisions again. */
  beginPhase(phase: string): void {
    this.phase = phase;
    this.occurrences.clear();
    this.made = this.made.filter(({ step }) => step.split("/")[0] !== phase);
  }

  /** For a phase's own code, which decides in one order. An agent has its own `read`. */
  make<Result>(kind: string, decide: (read: ReadSource) => Result): Result {
    if (this.reading) return decide(this.reading);
    const place = this.next(this.phase, kind);
    if (this.answers.has(place.key)) return this.answers.get(place.key) as Result;
    const read = new Set<string>();
    this.reading = (sourceId) => {
      const source = this.shelf.get(sourceId);
      if (isPrivate(source)) read.add(sourceId);
      return source;
    };
    try {
      const result = decide(this.reading);
      return read.size > 0 ? this.keep({ ...place, read }, result) : result;
    } finally {
      this.reading = undefined;
    }
  }

  /** For work that makes calls under its own step of the journal. */
  async ofAgent<Result>(step: string, work: (read: ReadSource) => Promise<Result>): Promise<Result> {
    const place = this.next(step, AGENT);
    if (this.answers.has(place.key)) return this.answers.get(place.key) as Result;
    const result = await work(this.shelf.get);
    if (this.shelf.holdsPrivate) this.plainSteps.delete(step);
    else this.plainSteps.add(step);
    return this.keep({ ...place, read: "any" }, result);
  }

  /** The decisions that a replay could not make again, with no word of a withheld source. */
  lines(isWithheld: IsWithheld): DecisionLine[] {
    if (this.recorded) return [...this.recorded];
    const needed = this.made.filter(({ step, read }) =>
      read === "any" ? !this.plainSteps.has(step) : [...read].some(isWithheld),
    );
    // Agents end in any order.
    const steps = groupBy(needed, ({ step }) => step);
    return [...steps.keys()].sort().flatMap((step) =>
      [...groupBy(steps.get(step) ?? [], ({ kind, json }) => `${kind} ${json}`).values()].map((alike) => ({
        type: "decision",
        step,
        kind: alike[0].kind,
        occurrences: alike.map(({ occurrence }) => occurrence),
        value: withhold(JSON.parse(alike[0].json), isWithheld),
      })),
    );
  }

  private next(step: string, kind: string) {
    const occurrence = (this.occurrences.get(`${step} ${kind}`) ?? 0) + 1;
    this.occurrences.set(`${step} ${kind}`, occurrence);
    return { step, kind, occurrence, key: `${step} ${kind} ${occurrence}` };
  }

  /** The result goes through JSON, so that a fresh one and a recorded one cannot differ. */
  private keep<Result>(made: Omit<Made, "json">, result: Result): Result {
    const fresh = JSON.stringify(result ?? null);
    const json = this.results.get(fresh) ?? fresh;
    this.results.set(json, json);
    this.made.push({ ...made, json });
    return JSON.parse(json) as Result;
  }
}
