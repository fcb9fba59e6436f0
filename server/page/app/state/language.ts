import { keep, recall } from "./storage.js";
import { Store } from "./store.js";

/** Each by its own name. */
export const LANGUAGES = { en: "English", ja: "日本語", zh: "中文" };
export type Language = keyof typeof LANGUAGES;

const isSpoken = (code: string | undefined): code is Language => !!code && Object.hasOwn(LANGUAGES, code);
const preferred = [recall<string>("localStorage", "language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

export const language = new Store<Language>(preferred.find(isSpoken) ?? "en");
document.documentElement.lang = language.value;

/** The page's language, as the browser's region writes its dates and numbers. */
export const locale = () => navigator.languages.find((tag) => tag.split("-")[0] === language.value) ?? language.value;

export function speak(chosen: Language): void {
  keep("localStorage", "language", chosen);
  document.documentElement.lang = chosen;
  language.set(chosen);
}

/**
 * The `say` of one folder's wording, whose type makes every language give every phrase. A phrase names its values as
 * `{name}`, and may give a singular before a `|`, which `count` chooses.
 */
export function phrases<Key extends string>(
  wording: { en: Record<Key, string> } & Record<Language, Record<NoInfer<Key>, string>>,
) {
  return (key: Key, values: Record<string, string | number> = {}): string => {
    const forms = wording[language.value][key].split("|");
    const form = (values.count === 1 ? forms[0] : forms.at(-1)) ?? "";
    return form.replace(/\{(\w+)\}/g, (_, name: string) => values[name]?.toLocaleString(language.value) ?? "");
  };
}
