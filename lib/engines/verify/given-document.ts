import { INPUT_LIMITS } from "../../../schemas/common/input-limits.js";
import type { DocumentText } from "../../../schemas/document-text.js";
import { cleanLine, cleanText } from "../../documents/reading/clean-text.js";
import { type ErrorCode, overLimit, ResearchError } from "../../platform/errors.js";
import { sha256 } from "../../platform/hash.js";
import type { CheckedDocument, Given } from "../../runs/run-header.js";
import { documentClaims } from "./document-claims.js";
import { addressesIn, webPages } from "./links.js";

interface Read extends Pick<CheckedDocument, "name" | "title" | "url"> {
  /** One for each document in the file. */
  texts: string[];
  /** Those that the text does not spell out. */
  links: string[];
  notices: string[];
  stored?: string[] | undefined;
}

export function assertCheckable(place: string, { length }: string): void {
  const most = INPUT_LIMITS.documentCharacters;
  if (length > most)
    throw overLimit(`${place} has ${length} characters of text`, most, "Split it, and verify each part.");
}

/** `place` names the document in the refusal, which has `code`, of one that holds no claim. */
export function givenIn(
  { name, title, url, texts, links, notices, stored }: Read,
  place: string,
  code: ErrorCode,
): Required<Given> {
  const text = texts.join("\n\n");
  // Each by itself, or one file's list of references would run on into the next.
  const parts = texts.map((part) => documentClaims(part, stored));
  const [statements, left_out] = [parts.flatMap((part) => part.statements), parts.flatMap((part) => part.left_out)];
  if (statements.length === 0) {
    const message = `${place} holds no checkable claim: it has only headings, questions, opinions or fragments.`;
    throw new ResearchError(code, message, { hint: "State each claim in full, and pass it to --claim." });
  }
  return {
    claims: statements.map((statement) => ({ statement, ids: [] })),
    document: {
      name,
      title,
      url,
      sha256: sha256(text),
      text,
      links: webPages([...addressesIn(text), ...links]),
      left_out,
      ...(notices.length > 0 && { notices }),
    },
  };
}

/** The same of a document that came as text, and is in no file. */
export function givenInText({ name, title = "", text, links = [], notices = [] }: DocumentText): Required<Given> {
  const place = cleanLine(name) || "document";
  assertCheckable(place, text);
  const about = { name: place, title: cleanLine(title) || null, url: null };
  return givenIn(
    { ...about, texts: [cleanText(text)], links, notices: notices.map(cleanLine) },
    place,
    "claims-missing",
  );
}
