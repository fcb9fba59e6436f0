import {
  compile,
  type Helpers,
  type Render,
  readCopies,
  readTemplate,
} from "../../platform/templates/template-files.js";
import { phrasesOf, type Say } from "../../platform/templates/wording.js";
import { escapeMarkdown, tidyMarkdown } from "../../text/markdown.js";

/** The user's copies of its files lie at the top of their templates folder. */
const PACKAGED = "templates/reports";
const NAMES = [
  "final-report.md",
  "verify-report.md",
  "table-report.md",
  "search-log.md",
  "folder-readme.md",
  "final-report.html",
  "quote-context.html",
] as const;
export const WORDED_LANGUAGES = ["en", "ja", "zh"];

export interface Templates {
  render(name: (typeof NAMES)[number], view: object): string;
  say: Say;
  language: string;
  /** The HTML report's style sheet and script. */
  style: string;
  script: string;
}

const WORDED_APART = ["html", "verify", "table", "cell", "picture", "reason", "handout", "written", "diff"];

/** A language that does not ship gives all its phrases in its one wording file, which is what a run records. */
const wordingFiles = (language: string) => [
  ...(WORDED_LANGUAGES.includes(language) ? WORDED_APART.map((part) => `${part}-wording/${language}.json`) : []),
  `wording/${language}.json`,
];

/** A file in `overrides` replaces the packaged one of the same name; its wording files replace single phrases. */
export async function loadTemplates(language: string, overrides: string | undefined): Promise<Templates> {
  const helpers: Helpers = {
    say: (key, options) => say(key, options.hash),
    text: (value) => escapeMarkdown(String(value ?? "")),
    one: (count) => count === 1,
  };
  const wording = ["en", language].flatMap(wordingFiles).map((name) => readCopies(name, overrides, PACKAGED));
  const say = phrasesOf((await Promise.all(wording)).flat(), helpers);

  const read = (name: string) => readTemplate(name, overrides, PACKAGED);
  // The page's policy names these by hash, which a browser takes after it has turned each line ending into LF.
  const inlined = async (name: string) => (await read(name)).text.replace(/\r\n?/g, "\n");
  const documents = new Map<string, Render>();
  for (const name of NAMES) documents.set(name, compile(await read(`${name}.hbs`), helpers));
  return {
    say,
    language,
    style: await inlined("final-report.css"),
    script: await inlined("final-report.js"),
    render: (name, view) => {
      const text = documents.get(name)?.(view) ?? "";
      return name.endsWith(".md") ? tidyMarkdown(text) : `${text.trim()}\n`;
    },
  };
}
