import { existsSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { readTextFile } from "../documents/read-text.js";
import { messageOf, ResearchError } from "../errors.js";
import { packagePath } from "../package-files.js";
import { escapeMarkdown } from "./markdown.js";

const NAMES = [
  "final-report.md",
  "verify-report.md",
  "search-log.md",
  "folder-readme.md",
  "final-report.html",
  "quote-context.html",
] as const;
export const WORDED_LANGUAGES = ["en", "ja", "zh"];

/** One piece of the report's fixed wording. Values are put in as they are, so escape them first. */
export type Say = (key: string, values?: object) => string;

export interface Templates {
  render(name: (typeof NAMES)[number], view: object): string;
  say: Say;
  language: string;
  /** The HTML report's style sheet and script. */
  style: string;
  script: string;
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
  const compile = (text: string, noEscape = true) => handlebars.compile(handlebars.parse(text), { noEscape });

  const phrases = new Map<string, Handlebars.TemplateDelegate>();
  // A language that does not ship gives the page's phrases in its one wording file, which is what a run records.
  const wordingOf = (code: string) => [
    ...(WORDED_LANGUAGES.includes(code) ? copiesOf(`html-wording/${code}.json`) : []),
    ...copiesOf(`wording/${code}.json`),
  ];
  for (const path of ["en", language].flatMap(wordingOf)) {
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
  for (const name of NAMES)
    for (const path of copiesOf(`${name}.hbs`))
      documents.set(name, await load(path, (text) => compile(text, name.endsWith(".md"))));
  // The page's policy names these by hash, which a browser takes after it has turned each line ending into LF.
  const inlined = (name: string) => load(copiesOf(name).at(-1) ?? name, (text) => text.replace(/\r\n?/g, "\n"));
  return {
    say,
    language,
    style: await inlined("final-report.css"),
    script: await inlined("final-report.js"),
    render: (name, view) => {
      const text = documents.get(name)?.(view) ?? "";
      return `${(name.endsWith(".md") ? text.replace(/\n{3,}/g, "\n\n") : text).trim()}\n`;
    },
  };
}
