import { basename } from "node:path";
import type { DocumentText } from "../../../schemas/document-text.js";
import { openDocumentReader } from "../../documents/document-reader.js";
import type { InputFile } from "../../documents/reading/reader.js";
import { ResearchError } from "../../platform/errors.js";
import type { Runtime } from "../../platform/runtime/runtime.js";
import { passwordsIn } from "../../platform/settings/passwords.js";
import type { Given } from "../../runs/run-header.js";
import { embeddedLinks } from "./embedded-links.js";
import { assertCheckable, givenIn } from "./given-document.js";
import { storedClaims } from "./report-claims.js";

async function readFile(input: InputFile, { settings, env, signal, emit }: Runtime) {
  const reader = openDocumentReader(settings.reading, signal, { asSource: false });
  try {
    const file = { ...input, bytes: await reader.load(input), passwords: passwordsIn(env) };
    const { documents, notices } = await reader.read(file);
    for (const message of notices) emit({ type: "notice", message });
    const texts = documents.map((document) => document.text);
    const text = texts.join("\n\n");
    assertCheckable(input.path, text);
    const { title = null, url = null } = documents.length === 1 ? (documents[0] ?? {}) : {};
    const [links, stored] = [await embeddedLinks(file, text), await storedClaims(file)];
    return { name: input.location, title, url, texts, links, notices, stored };
  } finally {
    await reader.close();
  }
}

/** A file's claims, what was left out of them, and the pages that it cites. */
export async function readDocument(path: string, runtime: Runtime): Promise<Required<Given>> {
  if (/^https?:\/\//i.test(path))
    throw new ResearchError("input-invalid", "--document takes a file, not a URL.", {
      hint: "Save the page, and pass the file.",
    });
  return givenIn(await readFile({ path, location: basename(path) }, runtime), path, "input-invalid");
}

/** A file in the form that a job can take to any machine. */
export async function readDocumentText(input: InputFile, runtime: Runtime): Promise<DocumentText> {
  const { name, title, texts, links, notices } = await readFile(input, runtime);
  return { name, ...(title && { title }), text: texts.join("\n\n"), links, notices };
}
