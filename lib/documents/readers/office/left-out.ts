import { ResearchError } from "../../../errors.js";
import { counted } from "../../../text/counted.js";
import kinds from "./data/left-out.json" with { type: "json" };

type Kind = keyof typeof kinds;

/** Counts what a file's text goes without, so that the user is told once of each kind. */
export class LeftOut {
  readonly #counts = new Map<Kind, number>();

  add(kind: Kind, count = 1): void {
    if (count > 0) this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + count);
  }

  /** What `read` gives. If that is nothing, one of `kind` is counted. */
  attempt(kind: Kind, read: () => string): string {
    const text = unlessDamaged(read) ?? "";
    if (text === "") this.add(kind);
    return text;
  }

  notices(): string[] {
    return [...this.#counts].map(([kind, count]) => {
      const [noun = "", detail] = kinds[kind];
      return [counted(count, noun), detail, count === 1 ? "was" : "were", "left out."].filter(Boolean).join(" ");
    });
  }
}

/** A damaged part costs the file only that part, but a limit that it passes still refuses the whole. */
export function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof ResearchError && error.code === "input-too-large") throw error;
    return undefined;
  }
}
