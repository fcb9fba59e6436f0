import { ENGLISH_STOP_WORDS } from "../../text/language.js";
import { oneLine, UNSPACED, wordsOf } from "../../text/terms.js";
import { listLanguage, wordSet } from "./cues.js";
import { mainVerbAt, tagWords } from "./grammar.js";
import { placeOf } from "./names.js";

const AUXILIARIES = wordSet("auxiliaries");
const VAGUE_NOUNS = wordSet("vague_nouns");

export const asSentence = (text: string) => {
  const body = text.trim().replace(/[\s,;:.。、?？]+$/, "");
  const opened = /^\p{Ll}+\b(?!\p{Lu})/u.test(body) ? body.charAt(0).toUpperCase() + body.slice(1) : body;
  return /[.!]["”’]$/.test(opened) ? opened : opened + (UNSPACED.test(body) ? "。" : ".");
};

function thirdPerson(verb: string): string {
  if (verb === "have") return "has";
  return /[^aeiou]y$/.test(verb)
    ? `${verb.slice(0, -1)}ies`
    : /(?:s|x|z|ch|sh|o)$/.test(verb)
      ? `${verb}es`
      : `${verb}s`;
}

/** Where the subject of "is", "has" and their like ends: before an article, an adjective, a participle or a preposition. */
function complementAt(auxiliary: string, words: readonly string[]): number {
  if (/^(there|it|they|we)$/i.test(words[0] ?? "")) return 1;
  const tags = tagWords(["The", ...words]).slice(1);
  const follows = (at: number) =>
    at > 0 && !["DET", "ADP", "CCONJ", "PART"].includes(tags[at - 1] ?? "") && !/^(to|than)$/.test(words[at - 1] ?? "");
  const afterNoun = (at: number) => follows(at) && (tags[at - 1] !== "ADJ" || at === words.length - 1);
  const isParticiple = (at: number) =>
    /(?:ed|ing)$/.test(words[at] ?? "") || (tags[at] === "VERB" && !words[at]?.endsWith("s"));
  const tests = [
    (at: number) =>
      /^(an?|the|more|less|as|too|still|really|worth|been|being|going|likely|able)$/.test(words[at] ?? "") &&
      follows(at),
    (at: number) =>
      afterNoun(at) &&
      // In "Is load shedding effective?" the participle is part of the subject.
      !(/ing$/.test(words[at] ?? "") && tags[at + 1] === "ADJ" && !["NOUN", "PROPN"].includes(tags[at + 2] ?? "")) &&
      (isParticiple(at)
        ? tags[at + 1] !== "NOUN" || !/^(is|are|was|were)$/.test(auxiliary) || tags[at] === "VERB"
        : ["ADJ", "ADV"].includes(tags[at] ?? "")),
  ];
  const at = words.findIndex((_, index) => tests.some((test) => test(index)));
  if (at > 0) return at;
  if (auxiliary.startsWith("h"))
    return words.findLastIndex((word) => /^(cost|cut|hurt|hit|spread|put|set)$/.test(word));
  const preposition = tags.findIndex((tag, index) => index > 0 && tag === "ADP" && words[index] !== "of");
  return preposition > 0 ? preposition : words.length - 1;
}

function englishStatement(question: string): string | undefined {
  const embedded =
    /^(?:(?:(?:to )?(?:decide|learn|know|find out|determine) )?whether|is it true that|is there (?:\w+ )?evidence that) (.+?)(?: or not)?$/i.exec(
      question,
    );
  if (embedded) return embedded[1];
  const [first = "", ...words] = question.replace(/,? or not$/, "").split(" ");
  const auxiliary = first.toLowerCase();
  if (!AUXILIARIES.has(auxiliary) || words.length < 2 || (/^\d/.test(words[0] ?? "") && auxiliary === "may"))
    return undefined;
  const takesBareVerb = !/^(is|are|was|were|has|have|had)$/.test(auxiliary);
  const found = takesBareVerb ? mainVerbAt(words, { bare: true }) : complementAt(auxiliary, words);
  // A verb that is also a noun goes unseen. It stands before the first word that no noun phrase has inside it.
  const boundary = tagWords(words).findIndex(
    (tag, index) => index > 1 && ["SCONJ", "ADP", "DET"].includes(tag) && words[index] !== "of",
  );
  const at = found > 0 ? found : boundary > 0 && takesBareVerb ? boundary - 1 : Math.max(1, words.length - 2);
  const subject = words.slice(0, at);
  const adverb =
    /^(really|actually|\w+ly|still|ever|also)$/.test(subject.at(-1) ?? "") &&
    at > 1 &&
    !/supply|family|assembly|Italy/.test(subject.at(-1) ?? "")
      ? subject.splice(-1)
      : [];
  const kept = adverb.filter((word) => !/^(really|actually)$/.test(word));
  const [verb = "", ...rest] = words.slice(at).filter((word, index) => index > 0 || !/^(really|actually)$/.test(word));
  const predicate =
    auxiliary === "do"
      ? [...kept, verb]
      : auxiliary === "does"
        ? [...kept, thirdPerson(verb)]
        : [auxiliary, ...kept, verb];
  return [...subject, ...predicate, ...rest].join(" ");
}

function japaneseStatement(question: string, asked: boolean): string | undefined {
  if (/何|なぜ|どう(?!か)|どの|どこ|どれ|どんな|いつ|誰|いくら|いかに/.test(question)) return undefined;
  const plain = question.replace(/(?:の|ん)?(?:でしょう|だろう)?か(?:どうか)?$/, "");
  if (plain === question && !asked) return undefined;
  return /[\p{sc=Han}\p{sc=Katakana}ー]$/u.test(plain)
    ? `${plain}である`
    : plain.replace(/な$/, "である").replace(/(?<=[るたい])のです$/, "");
}

function chineseStatement(question: string): string | undefined {
  if (/什么|为何|如何|怎[么样]|哪|多少|谁/.test(question)) return undefined;
  const plain = question
    .replace(/[吗嗎]$/, "")
    .replace(/是否/, "")
    .replace(/能否/, "能")
    .replace(/可否/, "可以")
    .replace(/有没有/, "有")
    .replace(/(\p{sc=Han})不\1/u, "$1");
  return plain === question ? undefined : plain.replace(/真的/, "");
}

/** The claim that a yes/no question asks about, or undefined for an open question or a title. */
export function headlineOf(text: string): string | undefined {
  const last =
    oneLine(text)
      .split(/(?<=[?？])\s*(?=\S)/)[0]
      ?.replace(/^[^:：]{2,80}[:：]\s*/, "") ?? "";
  const question = last.replace(/[\s?？.。]+$/, "");
  const language = listLanguage(question);
  const statement =
    language === "ja"
      ? japaneseStatement(question, /[?？]$/.test(last))
      : language === "zh"
        ? chineseStatement(question)
        : englishStatement(question);
  return statement ? asSentence(statement) : undefined;
}

/** A goal's own words, without those that only frame the question. */
export function keywordsOf(text: string): string {
  if (UNSPACED.test(text)) {
    return (
      oneLine(
        text.replace(
          /[?？。、，]|について|とは|ですか|どのよう[にな]|[のは]?(?:影響|現状|課題)|是什么|有哪些|如何|怎么样|为什么|的(?:影响|现状)/g,
          " ",
        ),
      ) || text
    );
  }
  const words = wordsOf(text).filter(
    (word) => !ENGLISH_STOP_WORDS.has(word.toLowerCase()) || /^\p{Lu}{2,}$/u.test(word),
  );
  const specific = words.filter((word) => !VAGUE_NOUNS.has(word.toLowerCase()));
  return (specific.length > 0 ? specific : words).join(" ") || text;
}

/** The things that an English goal names, such as "interest rates" and "house prices". Countries only set the scene. */
export function conceptsOf(goal: string): string[] {
  if (UNSPACED.test(goal)) return [];
  const words = goal.split(" ");
  const tags = tagWords(words);
  const verb = /^(?:how|why|when|where|what) (?:do|does|did|can|could|will|should)\b/i.test(goal)
    ? mainVerbAt(words.slice(2), { bare: true }) + 2
    : -1;
  const marked = words.map((word, index) => {
    const plain = wordsOf(word)[0]?.toLowerCase() ?? "";
    const isThing =
      ["NOUN", "PROPN"].includes(tags[index] ?? "") ||
      (tags[index] === "ADJ" && ["NOUN", "PROPN", "ADJ"].includes(tags[index + 1] ?? "")) ||
      (tags[index] === "VERB" && !/(?:ed|ing)$/.test(plain) && !goal.includes("?"));
    return isThing && index !== verb && !ENGLISH_STOP_WORDS.has(plain) && !VAGUE_NOUNS.has(plain) ? word : "|";
  });
  const phrases = marked
    .join(" ")
    .split(/[|,:;?]/)
    .map((phrase) => wordsOf(phrase).join(" "));
  return phrases.filter((phrase) => phrase && !placeOf(phrase.replace(/ (?:States|Kingdom)$/, "")));
}
