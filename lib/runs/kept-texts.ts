import type { GradedDocument } from "../documents/metadata/tiers.js";
import type { Journal } from "./journal.js";
import { Bodies } from "./journal-bodies.js";
import { peekJournal } from "./journal-file.js";
import type { EffectLine, Line } from "./journal-line.js";

const KIND = "kept";

/** The texts of the run that is followed. They are in the journal only until this run ends, and stores what it used. */
export const holdsKeptTexts = (line: Line) => line.type === "effect" && line.kind === KIND;

export async function recordKeptTexts(journal: Journal, documents: readonly GradedDocument[]): Promise<void> {
  await journal.effect("start", KIND, null, () => documents);
}

/** Those of an unfinished run, for a resume after the run that it follows has been removed. */
export async function readKeptTexts(folder: string): Promise<GradedDocument[] | undefined> {
  const { lines, readBody } = await peekJournal(folder);
  const line = (lines as Line[]).findLast(holdsKeptTexts) as EffectLine | undefined;
  const bodies = new Bodies();
  if (!line || !("value" in line.outcome) || !(await bodies.load(line, readBody))) return undefined;
  return bodies.unpack(line.outcome.value) as GradedDocument[];
}
