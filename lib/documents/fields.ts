import { BIAS_FLAGS, type BiasFlag, TIERS, type Tier } from "../../schemas/vocabulary.js";
import { ResearchError } from "../errors.js";
import { asText, isRecord } from "../json.js";
import { cleanLine } from "./clean-text.js";
import { dateReadings, parseDate } from "./dates.js";
import type { Document } from "./document.js";
import type { RawDocument } from "./readers/reader.js";

type Fields = Omit<Document, "text" | "sha256" | "location" | "dateOrigin"> & {
  /** A date that names only a year or a month. */
  partialDate: string | null;
};

interface Field {
  value: unknown;
  refuse(problem: string, hint: string): never;
}

const SHOWN_LENGTH = 80;
const MAX_AUTHOR_LENGTH = 500;
const PLACEHOLDER = /^(?:n\/?a|nan|nat|none|null|unknown|undated|n\.d\.|-+|\?)$/i;
const EPOCH = /^(?:\d{9,10}|\d{12,13})$/;
const DOI = /(?:^|^doi: ?|doi\.org\/|\/doi\/(?:[a-z]+\/)?)(10\.\d{4,9}\/[^\s?#]+)/;

/** The first of `names` that has a value. `published_at`, `published-at` and `publishedAt` are one name. */
function fieldOf(raw: RawDocument, ...names: string[]): Field {
  const letters = (key: string) => key.replace(/(?<=.)[ _-]/g, "");
  const filled = Object.entries(raw.fields).filter(([, value]) => value !== null && value !== "");
  const [key = "", value] = names.flatMap((name) => filled.filter(([key]) => letters(key) === letters(name)))[0] ?? [];
  return {
    value,
    refuse(problem, hint) {
      const shown = cleanLine(JSON.stringify(value).slice(0, SHOWN_LENGTH));
      throw new ResearchError("source-unreadable", `${raw.placeOf(key)}: ${key} ${shown} ${problem}.`, { hint });
    },
  };
}

function textOf({ value, refuse }: Field): string | null {
  if (value === undefined) return null;
  if (typeof value === "object") return refuse("is a list or an object", "Give one piece of text, in quotes.");
  return cleanLine(String(value)) || null;
}

/** Exports write "N/A" or "unknown" for an absent value. Kept, two of them would pass for one publisher. */
function knownTextOf(field: Field): string | null {
  const text = textOf(field);
  return text === null || PLACEHOLDER.test(text) ? null : text;
}

/** Authors come as a name, a list, or objects with a name. No rule reads them, so no shape is refused. */
function authorOf({ value }: Field): Pick<Fields, "author"> {
  const names = [value]
    .flat()
    .map((item) => (isRecord(item) ? item.name : item))
    .flatMap((name) => (typeof name === "string" ? [cleanLine(name)] : []))
    .filter((name) => name !== "" && !PLACEHOLDER.test(name));
  return names.length > 0 ? { author: cleanLine(names.join("; ").slice(0, MAX_AUTHOR_LENGTH)) } : {};
}

function tierOf(field: Field): Tier | null {
  const text = knownTextOf(field)?.normalize("NFKC").toUpperCase();
  if (text === undefined) return null;
  const tier = TIERS.find((known) => known === text);
  return tier ?? field.refuse("is not a tier", `Use one of ${TIERS.join(", ")}, or leave the field out.`);
}

function biasFlagsOf({ value, refuse }: Field): BiasFlag[] {
  const listed = [value ?? []].flat().flatMap((item) => asText(item).split(/[,;|]/));
  const names = listed.map(cleanLine).filter((name) => name !== "" && !PLACEHOLDER.test(name));
  return names.map(
    (name) =>
      BIAS_FLAGS.find((flag) => flag === name.toLowerCase().replace(/[ -]/g, "_")) ??
      refuse("holds an unknown flag", `Use any of ${BIAS_FLAGS.join(", ")}.`),
  );
}

function isYearOrMonth(text: string): boolean {
  return /^\d{4}年?$/.test(text) || [`${text}-1`, `${text}1日`, `1 ${text}`].some((day) => parseDate(day));
}

function dateOf(field: Field): Pick<Fields, "publishedAt" | "partialDate"> {
  const text = knownTextOf(field);
  if (text === null) return { publishedAt: null, partialDate: null };
  const instant = EPOCH.test(text) ? new Date(Number(text) * (text.length > 10 ? 1 : 1000)).toISOString() : text;
  const [day, otherDay] = dateReadings(instant);
  if (otherDay) return field.refuse("is ambiguous", `Write it as YYYY-MM-DD: ${day} or ${otherDay}.`);
  if (day) return { publishedAt: day, partialDate: null };
  if (isYearOrMonth(text)) return { publishedAt: null, partialDate: text };
  return field.refuse("is not a calendar date", "Write it as YYYY-MM-DD, or leave the field out.");
}

function doiIn(text: string | null): string | null {
  return DOI.exec((text ?? "").toLowerCase().replaceAll("%2f", "/"))?.[1] ?? null;
}

/** A document's own fields, checked. A wrong value is refused with its file, line and fix. */
export function readFields(raw: RawDocument): Fields {
  const url = knownTextOf(fieldOf(raw, "url"));
  const doi = knownTextOf(fieldOf(raw, "doi"));
  return {
    id: textOf(fieldOf(raw, "id", "_id")),
    url,
    title: textOf(fieldOf(raw, "title")),
    ...authorOf(fieldOf(raw, "author", "authors")),
    publisher: knownTextOf(fieldOf(raw, "publisher")),
    doi: doiIn(doi) ?? doi ?? doiIn(url),
    ...dateOf(fieldOf(raw, "published_at", "date")),
    tier: tierOf(fieldOf(raw, "tier")),
    biasFlags: biasFlagsOf(fieldOf(raw, "bias_flags")),
  };
}
