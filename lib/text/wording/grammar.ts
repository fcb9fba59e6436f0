import { createRequire } from "node:module";
import type winkNLP from "wink-nlp";
import { memoised } from "../memo.js";
import { UNSPACED } from "../terms.js";
import { wordSet } from "./cues.js";

const require = createRequire(import.meta.url);

function loadTagger() {
  const open: typeof winkNLP = require("wink-nlp");
  const nlp = open(require("wink-eng-lite-web-model"), ["pos"]);
  return { nlp, lexicon: nlp.readDoc("") };
}

let loaded: ReturnType<typeof loadTagger> | undefined;
/** It takes a while to load, and many commands never need it. */
function tagger() {
  loaded ??= loadTagger();
  return loaded;
}

const AUXILIARIES = wordSet("auxiliaries");
const VERBS = wordSet("verbs");
const VERBS_OR_NOUNS = wordSet("verbs_or_nouns");

/** Whether English has the word in lower case, so that a capital on it need not mean a name. */
export const isCommonWord = (word: string) => !tagger().lexicon.isOOV(word.toLowerCase());

const tagText = memoised((text): readonly string[] => {
  const { nlp } = tagger();
  const tokens = nlp.readDoc(text).tokens();
  const [spaces, tags] = [tokens.out(nlp.its.precedingSpaces), tokens.out(nlp.its.pos)];
  const tagged: string[] = [];
  for (const [index, tag] of tags.entries()) {
    if (index === 0 || spaces[index]) tagged.push(tag);
    else if (tagged.at(-1) === "PUNCT" || (tag === "NOUN" && tags[index - 1] === "PUNCT"))
      tagged[tagged.length - 1] = tag;
  }
  return tagged;
});

/** One part of speech for each of the space-separated words. */
export const tagWords = (words: readonly string[]) => tagText(words.join(" "));

function baseForms(word: string): string[] {
  return [
    word,
    word.replace(/s$/, ""),
    word.replace(/es$/, ""),
    word.replace(/d$/, ""),
    word.replace(/ed$/, ""),
    word.replace(/ie[sd]$/, "y"),
  ];
}

/**
 * Where the main verb stands, or -1. The tagger alone takes "increase" in "remote work increase output" for a noun, so
 * a list of common verbs has the first say.
 */
export function mainVerbAt(words: readonly string[], { bare = false } = {}): number {
  const tags = tagWords(words);
  const plain = words.map((word) => word.replace(/[.,;:?!]+$/, ""));
  const listed = (list: ReadonlySet<string>, at: number) =>
    (bare ? [plain[at] ?? ""] : baseForms(plain[at] ?? "")).some((form) => list.has(form));
  const isVerb = (at: number) => {
    const word = plain[at] ?? "";
    if (
      at === 0 ||
      ["DET", "ADP", "PART"].includes(tags[at - 1] ?? "") ||
      /^(to|who|that|which)$/.test(plain[at - 1] ?? "")
    )
      return false;
    if (AUXILIARIES.has(word) || word === "be" || listed(VERBS, at)) return true;
    const verbFollows = AUXILIARIES.has(plain[at + 1] ?? "") || listed(VERBS, at + 1) || listed(VERBS_OR_NOUNS, at + 1);
    if (!listed(VERBS_OR_NOUNS, at))
      return !bare && tags[at] === "VERB" && !word.endsWith("ing") && (word.endsWith("ed") || !verbFollows);
    return word.startsWith("help") || /[^s]s$/.test(plain[at - 1] ?? "") || !(verbFollows || plain[at + 1] === "of");
  };
  const at = words.findIndex((_, index) => isVerb(index));
  return at >= 0 ? at : tags.findIndex((tag, index) => index > 0 && tag === "VERB" && !plain[index]?.endsWith("ing"));
}

const UNSPACED_SUBJECT =
  /^(.{2,40}?)(?:は|が|によって|により|是否|能否|可以|能够|不能|没有|是|能|会|对|使|让|比)(.*)$/u;

/** A rough subject, verb and rest. */
export function parseStatement(statement: string): { subject: string; predicate: string; object: string } {
  const text = statement.replace(/[.。]$/, "");
  if (UNSPACED.test(text)) {
    const [, subject = "", predicate = text] = UNSPACED_SUBJECT.exec(text) ?? [];
    return { subject: subject.replace(/^.*[、，]/u, ""), predicate: predicate.replace(/^、/, ""), object: "" };
  }
  const words = text.split(" ");
  const at = mainVerbAt(words);
  if (at < 0) return { subject: "", predicate: text, object: "" };
  const subject = words
    .slice(0, at)
    .join(" ")
    .replace(/^(?:In|On|By|After|Since|During|As|According)\b[^,]*, /, "");
  return {
    subject: subject.replace(/,.*/, "").replace(/ (?:\w+ly|also|still)$/, ""),
    predicate: words[at] ?? "",
    object: words.slice(at + 1).join(" "),
  };
}

const CLAUSE_BREAK =
  /;\s|\s?[—–]\s?(?=but|and|although)|\s[—–]\s|\s--\s|,\s(?=(?:but|although|though|while|whereas|which|despite|yet|even though|and (?:it|they|there|the|that|could|can)|(?!including|according|during|following|using|being)[a-z]{3,}ing (?:the|an?|many|some|to))\b)|\s(?=despite\b|but (?!not|only))|(?<=が|けれど|ものの)、|[，；](?=但|然而|不过)/u;

export function splitClauses(sentence: string): string[] {
  const [, concession, rest = sentence] =
    /^((?:Although|Though|While|Despite|Even though)\b[^,]+), (.+)$/.exec(sentence) ?? [];
  return [...(concession ? [concession] : []), ...rest.split(CLAUSE_BREAK)].filter((clause) => clause.trim());
}

export const withoutDashedAsides = (sentence: string) =>
  sentence.replace(/\s?[—–]\s?(?:which|an?|another|the|including)\b[^—–]{3,160}[—–]\s?/, " ");

/** Drops a phrase set off by commas after the subject, as in "X, a cheap alloy, resists rust". */
export function withoutAsides(sentence: string): string {
  return withoutDashedAsides(sentence)
    .replace(/\s?\([^()]*\)|（[^（）]*）/g, (aside) => (/\b(?:not|no|only|retracted)\b/.test(aside) ? aside : ""))
    .replace(
      /^((?:[^,]|,\d){2,90}), (?:an?|the(?! \p{Lu}\w+,)|which|who)\b(?:[^,]|,\d){3,160}, (?=\p{Ll})(?!and\b|but\b|which\b|according\b|or\b)/u,
      (whole, head: string) =>
        /^(?:In|On|By|After|Since|During|As|According|Last|Earlier|If|When)\b/.test(head) ? whole : `${head} `,
    );
}
