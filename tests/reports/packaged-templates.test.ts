import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../lib/platform/package-files.js";
import { compile } from "../../lib/platform/templates/template-files.js";
import { phrasesOf } from "../../lib/platform/templates/wording.js";

test("every packaged template and phrase parses, since a run parses only those that it uses", () => {
  const folder = packagePath("templates");
  const read = (pattern) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => ({ path: name, text: readFileSync(join(folder, name), "utf8") }));
  const [documents, phrases] = [read(/\.hbs$/), read(/(en|ja|zh)\.json$/)];
  expect(Math.min(documents.length, phrases.length)).toBeGreaterThan(10);
  for (const file of documents) expect(() => compile(file), file.path).not.toThrow();
  expect(() => phrasesOf(phrases)).not.toThrow();
});
