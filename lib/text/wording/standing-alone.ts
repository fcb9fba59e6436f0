import { memoised } from "../memo.js";
import { lengthInWords, UNSPACED } from "../terms.js";
import { wordSet } from "./cues.js";
import { isCommonWord, mainVerbAt, tagWords } from "./grammar.js";

const LENGTH_IN_WORDS = { least: 4, most: 45 };

const DANGLING = [
  /^(?:It|Its|They|Their|He|She|His|Her|This|That|These|Those|Such|Both|Another|Other|Others|(?:Some|Half|Most|Many|All|None)(?= of them| ha[dv]e?| are| were| say|,)|One of them|Here|Neither|Either|Then|Now|Several(?= ha[dv]e?| are| were)|\w+ later|The (?:other|first|second|rest|result|answer|problem|reason|idea|goal))\b/,
  /\b(?:[Tt]his|[Tt]hese|[Tt]hose(?! who| with| in| on| at| \w+(?:ed|ing)\b)|such an?|[Ss]he|[Hh]e|him|aforementioned|only other|all that|news came|the same(?! as))\b(?! (?:year|time|point))/,
  /\b(?:I|[Ww]e|[Yy]ou|[Oo]ur|[Yy]our|[Mm]y|me|us)\b/,
  /^(?:これ|それ|この|その|同[社氏市省]|彼|这|该|其|他|她|它)/u,
];
/** Signs of a heading, a caption, a list or a transcript. */
const NOT_PROSE = /[:：|•@#[\]…*]|\b\p{Lu}{3,} \p{Lu}{3,}\b/u;
const BARE_DEFINITE = new RegExp(
  `\\b[Tt]he (?:new |same |two |latest |\\w+ial )?(${[...wordSet("antecedent_nouns")].join("|")})\\b(?! (?:of|by|from|at|on|that|to|for|called|known|\\p{Lu}))`,
  "gu",
);

/** Whether English words have a subject and a verb. */
export const isClause = memoised((text): boolean => {
  const words = text.split(" ");
  const opensWithSubject = !["ADP", "SCONJ", "VERB"].includes(tagWords(words)[0] ?? "");
  return (
    mainVerbAt(words) > 0 &&
    (opensWithSubject ||
      /^(?:In|On|By|At|After|According|As of|Since|Through|Among|Across|With|\p{L}+ing)\b/u.test(text) ||
      !isCommonWord(words[0] ?? ""))
  );
});

/** "The plan" needs an earlier sentence, unless this one has already said "a plan". */
const leansOnEarlierText = (statement: string) =>
  [...statement.matchAll(BARE_DEFINITE)].some(({ 1: noun = "", index }) => !statement.slice(0, index).includes(noun));

/** With `knowsSubject`, the reader has asked about one thing, and takes "the plan" for it. */
export function standsAlone(statement: string, { knowsSubject = false } = {}): boolean {
  const length = lengthInWords(statement);
  const quoted = (statement.match(/["“「][^"”」]*["”」]?/g) ?? []).join("").length;
  if (length < LENGTH_IN_WORDS.least || length > LENGTH_IN_WORDS.most || quoted > statement.length / 3) return false;
  if ((statement.match(/["“”]/g)?.length ?? 0) % 2 === 1) return false;
  if (NOT_PROSE.test(statement) || DANGLING.some((pattern) => pattern.test(statement))) return false;
  return (
    UNSPACED.test(statement) ||
    ((knowsSubject
      ? !/\bthe (?:study|findings|comments|trial|report|paper|survey|poll|researchers|authors|company|agency|group)\b/i.test(
          statement,
        )
      : !leansOnEarlierText(statement)) &&
      isClause(statement))
  );
}
