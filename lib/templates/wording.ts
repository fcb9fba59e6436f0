import { readTemplates } from "./template-files.js";

/** One piece of fixed wording, by its key. Values are put in as they are, so escape them first. */
export type Say = (key: string, values?: object) => string;

/**
 * The phrases of `templates/FOLDER/LANGUAGE.json`, over the English ones. A file of that name in `overrides` replaces
 * single phrases.
 */
export async function loadWording(folder: string, language: string, overrides: string | undefined): Promise<Say> {
  const read = (name: string) =>
    readTemplates(`${folder}/${name}.json`, overrides, (json, compile) =>
      Object.entries<string>(JSON.parse(json)).map(([key, phrase]) => [key, compile(phrase)] as const),
    );
  const phrases = new Map([...(await read("en")), ...(await read(language))].flat());
  return (key, values) => phrases.get(key)?.(values) ?? key;
}
