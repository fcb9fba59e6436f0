import type { AuditPack } from "../../../../schemas/audit-pack.js";
import type { Document } from "../../../documents/metadata/document.js";
import { kindOf, understand } from "../../../text/question.js";
import { coverage, termsOf } from "../../../text/terms.js";
import type { EarlierTurn } from "../engine.js";
import cues from "./data/follow-ups.json" with { type: "json" };
import { resolveFollowUp, withoutOpener } from "./follow-up.js";
import { namesIn } from "./subject.js";

const ASKS_FOR_TERM = new RegExp(cues.asks_for_term, "u");

/** A title's first word has a capital whatever it is, so it is a name only if the documents never write it without. */
function nameInTitle(title: string, documents: readonly Document[]): string | undefined {
  const isWritten = (words: string) => documents.some(({ text }) => text.includes(words));
  return namesIn(title, { skipFirst: false })
    .flatMap((name) => [name, name.split(" ")[0] ?? name])
    .find((name) => isWritten(name) && !isWritten(` ${name.toLowerCase()} `));
}

/** A run as the turn before the first question about it. */
export function openingTurn({ goal, focus, summary }: AuditPack, documents: readonly Document[]): EarlierTurn {
  const turn = { answer: summary.answer, citations: [] };
  if (kindOf(goal)) return { ...turn, resolved_question: goal };
  const [part] = understand(goal, focus).parts;
  const subject = nameInTitle(goal, documents);
  return { ...turn, resolved_question: subject ? goal : (part?.subject ?? goal), ...(subject && { subject }) };
}

/** "What is the greenhouse effect?" leans on nothing, unless the earlier documents speak of it. */
function asksForNewTerm(goal: string, documents: readonly Document[]): boolean {
  const terms = termsOf(ASKS_FOR_TERM.exec(goal)?.[1] ?? "");
  return terms.length > 1 && !documents.some(({ text }) => coverage(terms, termsOf(text)) === 1);
}

/** A goal with the subject that it leaves out put in. One that stands alone is returned as it is. */
export function followUpGoal(goal: string, earlier: EarlierTurn, documents?: readonly Document[]): string {
  const resolved = resolveFollowUp(goal, [earlier]);
  if (documents && resolved.startsWith(goal) && asksForNewTerm(goal, documents)) return goal;
  // Brackets after the question mark would read as a further sentence.
  return resolved === goal ? goal : withoutOpener(resolved).replace(/([?？]+) (\(.*\))$/, " $2$1");
}
