import { compile, guarded, type Helpers, type Render, readCopies, type TemplateFile } from "./template-files.js";

/** One piece of fixed wording, by its key. Values are put in as they are, so escape them first. */
export type Say = (key: string, values?: object) => string;

/** The phrases of JSON files. A later file replaces single phrases of an earlier one. */
export function phrasesOf(files: readonly TemplateFile[], helpers?: Helpers): Say {
  const phrases = new Map<string, Render>();
  for (const { text, ...file } of files)
    for (const [key, phrase] of guarded(file.path, () => Object.entries<string>(JSON.parse(text))))
      phrases.set(key, compile({ ...file, text: phrase }, helpers));
  return (key, values) => phrases.get(key)?.(values) ?? key;
}

/** The phrases of `templates/FOLDER/LANGUAGE.json` and of the user's copy, over the English ones. */
export async function loadWording(
  folders: string | string[],
  language: string,
  overrides: string | undefined,
): Promise<Say> {
  const names = ["en", language].flatMap((name) => [folders].flat().map((folder) => `${folder}/${name}.json`));
  const say = phrasesOf((await Promise.all(names.map((name) => readCopies(name, overrides)))).flat());
  return (key, values) => say(key, values).trim();
}
