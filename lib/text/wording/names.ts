import { unique } from "../../platform/lists.js";
import { ENGLISH_STOP_WORDS } from "../language.js";
import { memoised } from "../memo.js";
import { placeOf } from "../places.js";
import type { TextSpan } from "../sentences.js";
import { wordsOf } from "../terms.js";
import { wordSet } from "./cues.js";
import { isCommonWord } from "./grammar.js";

const GENERIC = wordSet("generic_name_parts");

const CAPITALISED = String.raw`(?:(?:Dr|Prof|Mr|Mrs|Ms|St|Sen|Gov|Rep)\.|(?:\p{Lu}\.){1,3}|\p{Lu}[\p{L}\p{N}&-]*)`;
const NAME = new RegExp(
  String.raw`(?<![\p{L}\p{N}-])${CAPITALISED}(?: (?:(?:of|for|de|van|von) (?:the )?|and (?=\p{Lu}\p{L}+ (?:Administration|Agency|Commission|Office))|(?<=Control )and )?${CAPITALISED})*`,
  "gu",
);
const UNSPACED_NAME =
  /[\p{sc=Han}\p{sc=Katakana}ー]{2,8}?(?:大学|大(?=[のはが])|研究所|研究院|病院|医院|学会|機構|センター|中心|委員会|委员会)/gu;

export function initialsOf(name: string): string | undefined {
  const letters = wordsOf(name)
    .filter((word) => /^\p{Lu}/u.test(word))
    .map((word) => word.charAt(0));
  return letters.length >= 2 ? letters.join("") : undefined;
}

/** The proper names in a sentence. A common word that is capitalised only because it comes first is none. */
export const namesIn = memoised((sentence): readonly TextSpan[] =>
  [...sentence.matchAll(NAME), ...sentence.matchAll(UNSPACED_NAME)].flatMap(({ 0: whole, index }) => {
    const [first = ""] = whole.split(" ");
    const opens = !/[\p{L}\p{N}]/u.test(
      sentence
        .slice(0, index)
        .split(/["“:.]/)
        .at(-1) ?? "",
    );
    const isPlain =
      ENGLISH_STOP_WORDS.has(first.toLowerCase()) || (first === whole && isCommonWord(first) && !placeOf(first));
    const text =
      opens && isPlain && !/^\p{Lu}{2,}$/u.test(first)
        ? whole.slice(first.length).replace(/^ (?:(?:of|for) (?:the )?)?/, "")
        : whole;
    let end = index + whole.length - text.length;
    // "Ann Lee of Tarn College" is two names, and "University of Tarn" is one.
    const [, person, link = "", body] = /^(.+?)( of (?:the )?)(.+)$/.exec(text) ?? [];
    const parts =
      person && body && person.includes(" ") && !GENERIC.has(person.split(" ").at(-1)?.toLowerCase() ?? "")
        ? [person, body]
        : [text];
    return parts
      .filter((part) => part && part !== "I")
      .map((part, position) => {
        const start = end + (position > 0 ? link.length : 0);
        end = start + part.length;
        return { text: part, start, end };
      });
  }),
);

/** The words by which a name is known again in another text: its telling parts and its initials, spelled out where the document does so. */
export function keysOf(name: string, document: readonly string[] = []): string[] {
  if (/[\p{sc=Han}\p{sc=Katakana}]/u.test(name))
    return [
      name
        .replace(/大学$/, "大")
        .replace(/^.*(..(?:大|研究所|研究院|病院|医院|学会|機構|センター|中心|委員会|委员会))$/u, "$1"),
    ];
  if (/^\p{Lu}{2,6}$/u.test(name)) {
    const spelled = document.flatMap(namesIn).find(({ text }) => initialsOf(text)?.endsWith(name))?.text;
    return placeOf(name) ? [] : unique([name.toLowerCase(), ...(spelled ? keysOf(spelled) : [])]);
  }
  const parts = name
    .replaceAll(".", "")
    .toLowerCase()
    .split(" ")
    .filter((part) => part.length > 1);
  const telling = parts.filter((part) => !GENERIC.has(part) && !ENGLISH_STOP_WORDS.has(part) && !placeOf(part));
  const isBody = parts.some((part) => GENERIC.has(part) && !/^(dr|prof|professor|mr|ms|mrs)$/.test(part));
  const initials = isBody && parts.length >= 3 ? initialsOf(name)?.toLowerCase() : undefined;
  // People share first names, and bodies share ordinary words.
  const distinct = !isBody
    ? telling.slice(-1)
    : initials && telling.length > 1
      ? [telling.join(" "), ...telling.filter((part) => !isCommonWord(part))]
      : telling;
  return unique([...distinct, ...(initials ? [initials] : [])]);
}
