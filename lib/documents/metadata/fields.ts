import { BIAS_FLAGS, type BiasFlag, TIERS, type Tier } from "../../../schemas/common/vocabulary.js";
import { asText, isRecord } from "../../platform/json.js";
import { memoised } from "../../text/memo.js";
import { cleanLine } from "../reading/clean-text.js";
import type { RawDocument } from "../reading/reader.js";
import type { DateColumn } from "./date-column.js";
import type { Document } from "./document.js";

type Fields = Omit<Document, "text" | "sha256" | "location" | "dateOrigin">;

/** A value that was passed by. `problem` follows it in a sentence, and is the same for all values of its kind. */
export interface UnusedField {
  key: string;
  value: unknown;
  problem: string;
}

interface Field {
  value: unknown;
  passBy(problem: string, value?: unknown): null;
}

const MAX_AUTHOR_LENGTH = 500;
const PLACEHOLDER = /^(?:n\/?a|nan|nat|none|null|unknown|undated|n\.d\.|-+|\?)$/i;
const DOI = /(?:^|^doi: ?|doi\.org\/|\/doi\/(?:[a-z]+\/)?)(10\.\d{4,9}\/[^\s?#]+)/;
const DATE_KEYS = ["published_at", "date"];

const letters = memoised((key) => key.replace(/(?<=.)[ _-]/g, ""));

/** The first of `names` that has a value. `published_at`, `published-at` and `publishedAt` are one name. */
function fieldOf(raw: RawDocument, names: readonly string[], unused: UnusedField[] = []): Field {
  const filled = Object.entries(raw.fields).filter(([, value]) => value !== null && value !== "");
  const [key = "", value] = names.flatMap((name) => filled.filter(([key]) => letters(key) === letters(name)))[0] ?? [];
  return {
    value,
    passBy(problem, shown = value) {
      unused.push({ key, value: shown, problem });
      return null;
    },
  };
}

function textOf({ value, passBy }: Field): string | null {
  if (value === undefined) return null;
  if (typeof value === "object") return passBy("is a list or an object");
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
  const all = names.join("; ");
  // A list that is too long ends at a whole name.
  const kept = all.length > MAX_AUTHOR_LENGTH ? all.slice(0, MAX_AUTHOR_LENGTH).replace(/;[^;]*$/, "") : all;
  return names.length > 0 ? { author: cleanLine(kept) } : {};
}

function tierOf(field: Field): Tier | null {
  const text = knownTextOf(field)?.normalize("NFKC").toUpperCase();
  if (text === undefined) return null;
  const tier = TIERS.find((known) => known === text);
  return tier ?? field.passBy(`is not one of ${TIERS.join(", ")}`);
}

function biasFlagsOf({ value, passBy }: Field): BiasFlag[] {
  const listed = [value ?? []].flat().flatMap((item) => asText(item).split(/[,;|]/));
  const names = listed.map(cleanLine).filter((name) => name !== "" && !PLACEHOLDER.test(name));
  return names.flatMap(
    (name) =>
      BIAS_FLAGS.find((flag) => flag === name.toLowerCase().replace(/[ -]/g, "_")) ??
      passBy(`is not one of ${BIAS_FLAGS.join(", ")}`, name) ??
      [],
  );
}

/** Site generators give a page's path under this name, which says nothing of where the page is from. */
function urlOf(field: Field): string | null {
  const url = knownTextOf(field);
  return url !== null && /^\/(?!\/)/.test(url) ? field.passBy("names no site") : url;
}

function dateOf(field: Field, column: DateColumn): string | null {
  const text = knownTextOf(field);
  if (text === null) return null;
  const [day, otherDay] = column(text);
  if (otherDay) return field.passBy("can be read day first or month first");
  return day ?? field.passBy("names no day");
}

function doiIn(text: string | null): string | null {
  return DOI.exec((text ?? "").toLowerCase().replaceAll("%2f", "/"))?.[1] ?? null;
}

/** A document's date as it was written. */
export const writtenDate = (raw: RawDocument) => knownTextOf(fieldOf(raw, DATE_KEYS));

/** A document's own fields. A wrong value is passed by, since its text is worth reading all the same. */
export function readFields(raw: RawDocument, dates: DateColumn): { fields: Fields; unused: UnusedField[] } {
  const unused: UnusedField[] = [];
  const field = (...names: string[]) => fieldOf(raw, names, unused);
  const url = urlOf(field("url"));
  const doi = knownTextOf(field("doi"));
  const fields = {
    id: textOf(field("id", "_id")),
    url,
    title: textOf(field("title")),
    ...authorOf(field("author", "authors")),
    publisher: knownTextOf(field("publisher")),
    doi: doiIn(doi) ?? doi ?? doiIn(url),
    publishedAt: dateOf(field(...DATE_KEYS), dates),
    tier: tierOf(field("tier")),
    biasFlags: biasFlagsOf(field("bias_flags")),
  };
  return { fields, unused };
}
