import type { Say } from "../ask/wording.js";
import { readTemplates } from "../prompts/template-files.js";
import { detectLanguage } from "../text/language.js";

export type { Say };
export type NetLanguage = "en" | "zh";

/** That of `--lang`, or else of what was asked. Device names in Latin letters do not make Chinese English. */
export function netLanguage(text: string, lang: string | undefined): NetLanguage {
  if (lang) return lang.toLowerCase().startsWith("zh") ? "zh" : "en";
  return /\p{Script=Han}/u.test(text) && detectLanguage(text) !== "ja" ? "zh" : "en";
}

/** The phrases of `network/PART/LANGUAGE.json`. A file of that name in `overrides` replaces single ones. */
export async function loadNetWording(part: string, language: NetLanguage, overrides: string | undefined): Promise<Say> {
  const read = (name: string) =>
    readTemplates(`network/${part}/${name}.json`, overrides, (json, compile) =>
      Object.entries<string>(JSON.parse(json)).map(([key, phrase]) => [key, compile(phrase)] as const),
    );
  const phrases = new Map([...(await read("en")), ...(await read(language))].flat());
  return (key, values) => phrases.get(key)?.(values) ?? key;
}
