import { realpath } from "node:fs/promises";
import type { CorpusRecord } from "../../schemas/audit-pack.js";
import { DEFAULT_READING, type ReadingSettings } from "../../schemas/settings/reading.js";
import { ResearchError } from "../platform/errors.js";
import { isFileFailure, reasonOf } from "../platform/files/read-text.js";
import { sha256 } from "../platform/hash.js";
import { rankBy } from "../platform/lists.js";
import { type Language, languageOf, mainLanguage } from "../text/language.js";
import { type DocumentReader, EmptyFile, openDocumentReader } from "./document-reader.js";
import { isWorthReading, READABLE_EXTENSIONS } from "./formats/formats.js";
import type { Document } from "./metadata/document.js";
import { type NamedInput, namedInputs } from "./named-inputs.js";
import { isOwnOutputError } from "./own-output/leave-out.js";
import type { InputFile } from "./reading/reader.js";
import { ALREADY_READ, NOT_A_DOCUMENT, type Skipped, skipKind } from "./skipped.js";
import { walkFolder } from "./walk-folder.js";

export interface Corpus {
  documents: Document[];
  /** One a path. */
  parts: CorpusRecord[];
  /** Of the documents' text and fields, in order. Locations are left out, since a blank line moves them. */
  sha256: string;
  language: Language;
}

interface CorpusOptions {
  signal?: AbortSignal | undefined;
  onNotice?: ((message: string) => void) | undefined;
  /** Absolute folders that are never read, such as the output folder. */
  ignore?: readonly string[] | undefined;
  reading?: ReadingSettings | undefined;
  /** Tried in turn on each locked file. */
  passwords?: readonly string[] | undefined;
}

interface Reading {
  reader: DocumentReader;
  passwords: readonly string[] | undefined;
  signal: AbortSignal | undefined;
  notify(message: string): void;
  ignored: ReadonlySet<string>;
  filesRead: Set<string>;
  characters: number;
}

type Found = Document | Skipped | { notice: string };

const MAX_CORPUS_CHARACTERS = 250_000_000;
const SKIPS_NAMED = 10;
const SKIP_WEIGHTS = { lost: 2, barred: 1, "other-format": 0, repeated: 0 };

const realPathOf = (path: string) => realpath(path).catch(() => path);

function hashOf(documents: readonly Document[]): string {
  return sha256(documents.map(({ text: _text, location: _location, ...rest }) => JSON.stringify(rest)).join("\n"));
}

const mainLanguageOf = (documents: readonly Document[]) =>
  mainLanguage(documents.map((document) => ({ language: languageOf(document), characters: document.text.length })));

async function readFile(file: InputFile, reading: Reading): Promise<Found[]> {
  const { location } = file;
  const real = await realPathOf(file.path);
  if (reading.filesRead.has(real)) return [{ location, reason: ALREADY_READ }];
  reading.filesRead.add(real);

  const { reader, passwords } = reading;
  const { documents, notices } = await reader.read({ ...file, bytes: await reader.load(file), passwords });
  return [
    ...documents.map((document) =>
      document.text.trim() ? document : { location: document.location, reason: "it is empty" },
    ),
    ...notices.map((notice) => ({ notice })),
  ];
}

function count({ text }: Document, reading: Reading): void {
  reading.characters += text.length;
  if (reading.characters <= MAX_CORPUS_CHARACTERS) return;
  const message = `The sources hold more than ${MAX_CORPUS_CHARACTERS / 1e6} million characters.`;
  throw new ResearchError("input-too-large", message, { hint: "Name fewer or smaller sources." });
}

async function* readInput(input: NamedInput, reading: Reading): AsyncGenerator<Found> {
  for await (const entry of input.isFolder ? walkFolder(input, reading.ignored) : [input]) {
    reading.signal?.throwIfAborted();
    try {
      if ("reason" in entry) yield entry;
      else if (!input.isFolder || (await isWorthReading(entry.path))) yield* await readFile(entry, reading);
      else yield { location: entry.location, reason: NOT_A_DOCUMENT };
    } catch (error) {
      if (!isFileFailure(error) || !(input.isFolder || error instanceof EmptyFile || isOwnOutputError(error)))
        throw error;
      yield { location: entry.location, reason: reasonOf(error) };
    }
  }
}

function reportLeftOut({ name, skipped, left_out = [] }: CorpusRecord, { notify }: Reading): void {
  for (const notice of left_out.slice(0, SKIPS_NAMED)) notify(notice);
  if (left_out.length > SKIPS_NAMED) notify(`There are ${left_out.length - SKIPS_NAMED} more such notices on ${name}.`);
  const named = rankBy(skipped, (file) => SKIP_WEIGHTS[skipKind(file)]).slice(0, SKIPS_NAMED);
  for (const { location, reason } of named) notify(`Skipped ${location}: ${reason}.`);
  if (skipped.length > SKIPS_NAMED) notify(`Skipped ${skipped.length - SKIPS_NAMED} more in ${name}.`);
}

async function readAll(paths: readonly string[], reader: DocumentReader, options: CorpusOptions): Promise<Corpus> {
  const reading: Reading = {
    reader,
    passwords: options.passwords,
    signal: options.signal,
    notify: (message) => options.onNotice?.(message),
    ignored: new Set(await Promise.all((options.ignore ?? []).map(realPathOf))),
    filesRead: new Set(),
    characters: 0,
  };
  const documents: Document[] = [];
  const parts: Corpus["parts"] = [];
  for (const input of await namedInputs(paths)) {
    const name = input.location;
    const documentsBefore = documents.length;
    const skipped: Skipped[] = [];
    const left_out: string[] = [];
    for await (const found of readInput(input, reading)) {
      if ("reason" in found) skipped.push(found);
      else if ("notice" in found) left_out.push(found.notice);
      else {
        count(found, reading);
        documents.push(found);
      }
    }
    const own = documents.slice(documentsBefore);
    const characters = own.reduce((sum, { text }) => sum + text.length, 0);
    const part = {
      name,
      documents: own.length,
      characters,
      sha256: hashOf(own),
      skipped,
      ...(left_out.length > 0 && { left_out }),
    };
    reportLeftOut(part, reading);
    if (
      own.length === 0 &&
      !skipped.map(skipKind).some((kind) => kind === "repeated" || (kind === "barred" && !input.isFolder))
    ) {
      reading.notify(`${name} holds no documents. The formats read are ${READABLE_EXTENSIONS}.`);
    }
    parts.push(part);
  }
  return { documents, parts, sha256: hashOf(documents), language: mainLanguageOf(documents) };
}

/** Reads files and folders into documents, in a stable order. */
export function readCorpus(paths: readonly string[], options: CorpusOptions = {}): Promise<Corpus> {
  const reader = openDocumentReader(options.reading ?? DEFAULT_READING, options.signal);
  return readAll(paths, reader, options).finally(() => reader.close());
}
