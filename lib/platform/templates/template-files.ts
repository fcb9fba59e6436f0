import { existsSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { messageOf, ResearchError } from "../errors.js";
import { readTextFile } from "../files/read-text.js";
import { packagePath } from "../package-files.js";

export type Render = (view?: object) => string;
export type Helpers = Record<string, Handlebars.HelperDelegate>;

export interface TemplateFile {
  path: string;
  text: string;
  /** A user's file is parsed at once, so that its faults are told before any work. The package's waits for its use. */
  isPackaged?: boolean;
}

const handlebars = Handlebars.create();
// Text from a document or a model cannot open or close a tag of the prompt.
handlebars.registerHelper("data", (value: unknown) => String(value ?? "").replace(/<(?=\s*\/?\s*[a-z|])/gi, "‹"));

/** Text as it may stand in an element or an attribute. */
export const escapeMarkup = (text: string): string => Handlebars.escapeExpression(text);

const invalid = (cause: string, packaged = "templates") =>
  new ResearchError("template-invalid", cause, { hint: `Start from a copy of the package's ${packaged} folder.` });

/** Whatever a template throws, when it is parsed or filled in, is a fault of that file. */
export function guarded<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    // A phrase within a document has named its own file already.
    if (error instanceof ResearchError) throw error;
    throw invalid(`${path} cannot be used: ${messageOf(error).split("\n")[0]}`);
  }
}

/** The file of that name in the package's folder and then that in the user's, where each exists. */
export async function readCopies(
  name: string,
  overrides: string | undefined,
  packaged = "templates",
): Promise<TemplateFile[]> {
  if (overrides && !existsSync(overrides)) throw invalid(`There is no templates folder at ${overrides}.`, packaged);
  const own = packagePath(packaged, name);
  const paths = [own, ...(overrides ? [join(overrides, name)] : [])].filter(existsSync);
  const read = (path: string) =>
    readTextFile(path).catch((error) =>
      Promise.reject(invalid(`${path} cannot be used: ${messageOf(error)}`, packaged)),
    );
  return Promise.all(paths.map(async (path) => ({ path, text: await read(path), isPackaged: path === own })));
}

/** The user's copy of a file, or else the packaged one. */
export async function readTemplate(
  name: string,
  overrides: string | undefined,
  packaged?: string,
): Promise<TemplateFile> {
  const file = (await readCopies(name, overrides, packaged)).at(-1);
  if (file) return file;
  throw new ResearchError("template-invalid", `There is no template named ${name}.`, {
    hint: "Reinstall the package.",
  });
}

/** Values are escaped only in a file named `*.html.hbs`. Markdown needs its own escaping, which views do. */
export function compile({ path, text, isPackaged }: TemplateFile, helpers: Helpers = {}): Render {
  const noEscape = !path.endsWith(".html.hbs");
  const render = guarded(path, () => handlebars.compile(isPackaged ? text : handlebars.parse(text), { noEscape }));
  return (view = {}) => guarded(path, () => render(view, { helpers }));
}

export const trimmed =
  (render: Render): Render =>
  (view) =>
    render(view).trim();

export const loadTemplate = async (name: string, overrides: string | undefined): Promise<Render> =>
  trimmed(compile(await readTemplate(name, overrides)));
