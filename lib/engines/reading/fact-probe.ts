import forms from "../../text/data/questions.json" with { type: "json" };
import { wordsOf } from "../../text/terms.js";

const ASKING = new RegExp(
  `\\b(?<before>(?:in|on|at|by|for|to|from|since|until|with) )?(?<word>how \\w+|${forms.asking_word})\\b ?(?<rest>.*)$`,
  "iu",
);
const INVERTED = new RegExp(`^(?<noun>(?:\\S+ ){0,6}?)(?<auxiliary>${forms.auxiliary}) (?<clause>.+)$`, "iu");
const PREPOSITION = /^(?:in|on|at|by|during|since|from|after|before|near|around)\b/i;
const LEFT_OPEN = / (?:in|on|at|of|for|from|to|by|with|as|called|named)$/i;

/**
 * A factual question with an answer in the place of its asking word, for an entailer: "Acme open in 1990". Like a
 * yes/no question's probe it is not English, and is never shown.
 */
export function factProbe(question: string, answer: string): string {
  const text = question.replace(/[\s?.]+$/, "");
  const match = ASKING.exec(text);
  if (!match) return `${text}: ${answer}.`;
  const { before = "", word = "", rest = "" } = match.groups ?? {};
  const { noun = "", auxiliary = "", clause = "" } = INVERTED.exec(rest)?.groups ?? {};
  const counts = /^how (?:many|much)/i.test(word);
  const unit = counts ? wordsOf(noun).filter((one) => !answer.includes(one)) : [];
  const lead = /^whe(?:n|re)/i.test(word) && !before && !PREPOSITION.test(answer) ? "in" : before;
  const filled = [lead, answer, ...unit].join(" ");
  const isAdverbial = !!lead || /^(?:whe|how (?!many|much))/i.test(word);
  const stated = !auxiliary
    ? [filled, rest]
    : /^d/i.test(auxiliary) || isAdverbial || LEFT_OPEN.test(clause)
      ? [clause, /^(?:is|are|was|were)$/i.test(auxiliary) && /^how/i.test(word) ? auxiliary : "", filled]
      : /^(?:the|a|an|\p{Lu}\S*) /u.test(clause)
        ? [clause, auxiliary, filled]
        : [filled, auxiliary, clause];
  return `${[text.slice(0, match.index), ...stated].join(" ").replace(/\s+/g, " ").trim()}.`;
}
