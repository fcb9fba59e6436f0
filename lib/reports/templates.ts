import { existsSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { readTextFile } from "../documents/read-text.js";
import { messageOf, ResearchError } from "../errors.js";
import { packagePath } from "../package-files.js";
import { escapeMarkdown } from "./markdown.js";

const NAMES = ["final-report.md", "verify-report.md", "search-log.md", "folder-readme.md"] as const;
export const WORDED_LANGUAGES = ["en", "ja", "zh"];

/** One piece of the report's fixed wording. Values are put in as they are, so escape them first. */
export type Say = (key: string, values?: object) => string;

export interface Templates {
  render(name: (typeof NAMES)[number], view: object): string;
  say: Say;
}

/** A file in `overrides` replaces the packaged one of the same name; its wording files replace single phrases. */
export async function loadTemplates(language: string, overrides: string | undefined): Promise<Templates> {
  const invalid = (cause: string) =>
    new ResearchError("template-invalid", cause, {
      hint: "Start from a copy of the package's templates/reports folder.",
    });
  if (overrides && !existsSync(overrides)) throw invalid(`There is no templates folder at ${overrides}.`);
  const copiesOf = (name: string) =>
    [packagePath("templates/reports", name), ...(overrides ? [join(overrides, name)] : [])].filter(existsSync);
  const load = async <Parsed>(path: string, parse: (text: string) => Parsed) => {
    try {
      return parse(await readTextFile(path));
    } catch (error) {
      throw invalid(`${path} cannot be used: ${messageOf(error).split("\n")[0]}`);
    }
  };
  const handlebars = Handlebars.create();
  // Handlebars escapes for HTML; Markdown needs its own escaping, which views and the `text` helper do.
  const compile = (text: string) => handlebars.compile(handlebars.parse(text), { noEscape: true });

  const phrases = new Map<string, Handlebars.TemplateDelegate>();
  for (const path of [...copiesOf("wording/en.json"), ...copiesOf(`wording/${language}.json`)]) {
    await load(path, (json) =>
      Object.entries<string>(JSON.parse(json)).map(([key, phrase]) => phrases.set(key, compile(phrase))),
    );
  }
  const say: Say = (key, values = {}) => phrases.get(key)?.(values) ?? key;
  handlebars.registerHelper({
    say: (key: string, options: Handlebars.HelperOptions) => say(key, options.hash),
    text: (value: unknown) => escapeMarkdown(String(value ?? "")),
    one: (count: unknown) => count === 1,
  });

  const documents = new Map<string, Handlebars.TemplateDelegate>();
  for (const name of NAMES) for (const path of copiesOf(`${name}.hbs`)) documents.set(name, await load(path, compile));
  return {
    say,
    render: (name, view) =>
      `${documents
        .get(name)?.(view)
        .replace(/\n{3,}/g, "\n\n")
        .trim()}\n`,
  };
}
